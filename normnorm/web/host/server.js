// Questions for Python. One is under way at a time, so that a visitor never has two jobs running.

class Server {
  #turn = Promise.resolve();
  #waiting = null;

  constructor(store, send) {
    Object.assign(this, { store, send });
  }

  request(topic, body) {
    if (this.store.state.server !== "up" && topic !== "answer") showAlert(this.store.root, [this.store.panel.words.offline]);
    const ask = () => new Promise((resolve) => {
      this.#waiting = { message: { id: Math.random(), topic, body }, resolve };
      this.#resend();
    });
    return (this.#turn = this.#turn.then(ask)).then((reply) => {
      if (reply.error && topic !== "answer") showAlert(this.store.root, [reply.error]);
      return reply;
    });
  }

  receive(reply) {
    if (reply.id !== this.#waiting?.message.id) return;
    this.#waiting.resolve(reply);
    this.#waiting = null;
  }

  async connected(isUp) {
    await this.store.update({ server: isUp ? "up" : "down" });
    if (isUp && this.store.all(".notice p")[0].textContent === this.store.panel.words.offline) showAlert(this.store.root, []);
    this.#resend();
  }

  #resend() {
    if (this.#waiting && this.store.state.server === "up") this.send(this.#waiting.message);
  }
}

// Keeps the sheet's `answer` up with its question. `files` holds what the visitor has loaded, by name.
function bindQuestion(store, server, files) {
  const question = () => Object.fromEntries(store.panel.question.map((key) => [key, store.state[key]]));
  const isCurrent = (asked) => same(Object.values(question()), store.panel.question.map((key) => asked[key]));
  let busy = false;
  let refused = {};

  async function ask() {
    if (busy || store.held || isCurrent(store.state.answered) || isCurrent(refused)) return;
    busy = true;
    const asked = question();
    let reply = await server.request("answer", asked);
    if (reply.needs) reply = await server.request("answer", { ...asked, file: files.get(reply.needs) ?? null });
    refused = reply.error ? asked : {};
    if (isCurrent(asked)) {
      // Python may settle what the question left open. If it refuses, the last answer's values come back.
      const answered = reply.error ? store.state.answered : { ...asked, ...reply.settled };
      const answer = reply.error ? store.state.answer : { ...store.state.answer, ...reply.answer };
      await store.update({ ...answered, answered, answer });
      if (reply.error) showAlert(store.root, [reply.error]);
      if (!isCurrent(refused)) refused = {};
      for (const name of files.keys()) if (!Object.values(question()).includes(name)) files.delete(name);
    }
    busy = false;
    ask();
  }

  store.on("rest", () => void ask());
  for (const button of store.all("[data-download]")) {
    button.addEventListener("click", async () => {
      button.setAttribute("aria-busy", "true");
      const { name, text } = await server.request(button.dataset.download, question());
      button.removeAttribute("aria-busy");
      if (name) download(name, text, "text/csv");
    });
  }
}
