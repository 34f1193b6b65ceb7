// Holds a page's state, has Vega recalculate the sheet, and tells the rest of the host when to draw.

class Store {
  held = 0; // While a control is held or playing, the page draws but does not come to rest.
  #listeners = { draw: [], rest: [] };
  #queue = Promise.resolve();
  #closing = new AbortController();

  constructor(panel, root) {
    Object.assign(this, { panel, root, signal: this.#closing.signal });
    this.model = new vega.View(vega.parse(panel.model), { renderer: "none" });
    this.state = Object.fromEntries(Object.values(panel.controls).map((c) => [c.key, c.default]));
  }

  read = (name) => this.model.signal(name);
  on = (event, listener) => this.#listeners[event].push(listener);
  all = (selector) => this.root.querySelectorAll(selector);
  listen = (target, event, listener) => target.addEventListener(event, listener, { signal: this.signal });

  close() {
    this.#closing.abort("closed"); // The default reason holds a stack, which would chain each page to the next.
    this.model.finalize();
  }

  // The first state. A rule that it breaks is mended by giving up the linked values, one by one.
  open(values, messages) {
    return this.#inTurn(async () => {
      await this.#calculate(values);
      for (const { problem, keys } of this.panel.rules) {
        for (const key of keys) {
          const text = this.read(problem);
          const used = this.panel.controls[key].default;
          if (!text || this.state[key] === used) continue;
          await this.#calculate({ [key]: used });
          messages.push(fill(this.panel.words.repaired, { problem: text, key, used: writeValue(used) || "automatic" }));
        }
      }
      showAlert(this.root, messages);
      await this.#show();
    });
  }

  // A user's change, with whatever its control says comes with it.
  enter(key, value, more) {
    const { also, sets } = this.panel.controls[key];
    return this.change({ ...also, ...sets?.[value], ...more, [key]: value });
  }

  change(values) {
    return this.#inTurn(async () => {
      const before = { ...this.state };
      await this.#calculate(values);
      const problem = this.panel.rules.map((rule) => this.read(rule.problem)).find(Boolean);
      if (problem) await this.#calculate(before);
      showAlert(this.root, problem ? [fill(this.panel.words.refused, { problem })] : []);
      await this.#show();
    });
  }

  // A change by the host itself, which needs no check and leaves any message in place.
  update(values, { rest = true } = {}) {
    return this.#inTurn(async () => {
      await this.#calculate(values);
      await (rest ? this.#show() : this.#emit("draw"));
    });
  }

  // What a signal reads once these values are in, with no drawing.
  probe(values, name) {
    return this.#inTurn(async () => (await this.#calculate(values), this.read(name)));
  }

  // Gives the function that lets go.
  hold() {
    this.held++;
    return () => (this.held--, this.update({}));
  }

  #inTurn(work) {
    this.#queue = this.#queue.then(() => (this.signal.aborted ? undefined : work())).catch(reportError);
    return this.#queue;
  }

  async #calculate(values) {
    for (const [key, value] of Object.entries({ ...values, holding: this.held > 0 })) {
      if (!(key in this.state) || same(this.state[key], value)) continue;
      this.state[key] = value;
      this.model.signal(key, value);
    }
    await this.model.runAsync();
  }

  async #show() {
    const memories = Object.entries(this.panel.memories);
    // Twice, since one memory can lean on another: a slider's range on the value just filled in.
    for (let pass = 0; pass < (this.held ? 0 : 2); pass++) {
      await this.#calculate(Object.fromEntries(memories.map(([key, name]) => [key, this.read(name)])));
    }
    await this.#emit("draw");
    if (!this.held) await this.#emit("rest");
  }

  async #emit(event) {
    for (const listener of this.#listeners[event]) await listener();
  }
}

const same = (a, b) =>
  Object.is(a, b) ||
  (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => same(item, b[i])));

// Calls `apply` on each draw on which `get` gives something new.
function watch(store, get, apply) {
  let last = watch;
  store.on("draw", () => {
    const value = get();
    if (!same(value, last)) apply((last = value));
  });
}
