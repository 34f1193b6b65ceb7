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

// A chosen file or pasted text stays in this page's memory; the state holds only a name for it.
function bindLoaders(store, files) {
  for (const element of store.all("[data-load]")) {
    const isPicker = element.type === "file";
    element.addEventListener(isPicker ? "change" : "click", () => {
      const { key, limit, sets } = store.read(element.dataset.load);
      const file = isPicker ? element.files[0] : new File([store.all(element.dataset.from)[0].value], element.dataset.as);
      if (isPicker) element.value = ""; // So that choosing the same file again, once mended, is a change.
      if (!file) return;
      const refuse = (why) => showAlert(store.root, [fill(store.panel.words[why], { name: file.name, limit })]);
      if (file.size > limit * 2 ** 20) return refuse("too_large");
      const reader = Object.assign(new FileReader(), { onerror: () => refuse("unreadable") });
      reader.onload = () => {
        const name = `file ${Math.random()}`;
        files.set(name, { name: file.name, typed: !isPicker, base64: reader.result.split(",")[1] ?? "" });
        store.change({ ...sets, [key]: name });
      };
      reader.readAsDataURL(file);
    });
  }
}
