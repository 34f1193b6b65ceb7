// Holds a page's state, and tells the rest of the host when to draw and when the page has come to rest.

import { Keeper } from "./keeper.js";
import { Formulas, same } from "./formulas.js";
import { fill } from "../reading/text.js";
import { defaultsOf, readQuery, writeValue } from "../reading/values.js";

const MOST_PASSES = 5;
const TEXT_PAUSE = { leastMs: 90, mostMs: 300, timesItsWork: 40 };

export class Store {
  held = 0; // While a control is held or playing, the page draws but does not come to rest.
  hurried = false; // A frame of a drag. Text waits: laying it out is most of the work, and no one reads so fast.
  #listeners = { hold: [], draw: [], rest: [] };
  #closing = new AbortController();
  #formulas;
  #keeper;
  #isOpen = false;
  #showing = false;
  #again = false;
  #textDue = 0;
  #catchingUp = false;

  // `entry` has the page's name and model, and `opening` is a query that stands in for the defaults.
  constructor(panel, root, journal, entry, opening) {
    const state = defaultsOf(Object.values(panel.controls));
    Object.assign(this, { panel, root, journal, state, signal: this.#closing.signal });
    this.#formulas = new Formulas(panel.formulas, state);
    this.read = this.#formulas.read;
    this.#keeper = new Keeper(this, journal, entry, opening);
  }

  write = (values) => this.#formulas.write(values); // With no rules, and no drawing.
  on = (event, listener) => this.#listeners[event].push(listener);
  listen = (target, event, listener, options) =>
    target.addEventListener(event, listener, { signal: this.signal, ...options });
  // Its own elements, and not those of a picture inside it.
  all = (selector) =>
    [...this.root.querySelectorAll(selector)].filter((e) => e.closest(".nn") === this.root.firstChild);
  close = () => this.#closing.abort("closed"); // The default reason holds a stack, which would keep the page alive.

  // What a link holds for these controls, by key. It spells out a suggestion that is in use.
  linkValues = (controls) =>
    Object.fromEntries(
      controls.filter((control) => control.linked).map(({ key, written }) => [key, this.read(written ?? key)]),
    );

  openLink(query) {
    this.#open(this.#keeper.openLink(query));
  }

  // The page as it was left, and then the values of a query that another page has carried here.
  resume(carried = "") {
    this.#keeper.resume();
    const { values, messages } = readQuery(this.panel, carried, {});
    if (Object.keys(values).length) this.#keeper.act({ refit: true, rescale: true, ...values }, {});
    this.#open(messages);
  }

  // A rule that is broken is mended by giving up its values, one by one. If that fails, the page shows no figures.
  #open(messages) {
    const { rules, controls, words } = this.panel;
    const repairs = [];
    for (const { problem, keys } of rules) {
      for (const key of keys) {
        const text = this.read(problem);
        const used = controls[key].default;
        if (!text || !this.write({ [key]: used })) continue;
        repairs.push(fill(words.repaired, { problem: text, key, used: writeValue(used) || "automatic" }));
      }
    }
    const problem = this.#brokenRule();
    this.alert(...messages, ...(problem ? [fill(words.broken, { problem })] : repairs));
    this.#isOpen = true;
    this.#show();
  }

  #brokenRule = () => this.panel.rules.map((rule) => this.read(rule.problem)).find(Boolean);

  // A user's change to one control.
  enter = (key, value, more, step) => this.change({ ...more, [key]: value }, step);

  // A user's action. `step` describes it for the history.
  change(values, step = {}) {
    const before = { ...this.state };
    this.#keeper.act(values ?? {}, step);
    const problem = this.#brokenRule();
    if (problem) this.write(before);
    this.alert(problem && fill(this.panel.words.refused, { problem }));
    this.#show();
  }

  reset(changes) {
    this.#keeper.reset(changes);
    this.#open([]);
  }

  // A change by the host itself, which needs no check and leaves any message in place.
  update(values, { rest = true } = {}) {
    this.#formulas.write(values);
    this.#show({ mayRest: rest });
  }

  // What a formula reads once these values are in, with no drawing.
  probe(values, name) {
    this.#formulas.write(values);
    return this.read(name);
  }

  // Gives the function that lets go.
  hold() {
    if (!this.held++) this.#emit("hold");
    return () => {
      this.held--;
      this.#show();
    };
  }

  // Shows these messages in place of any before, or with none takes the notice away.
  alert(...messages) {
    const text = messages.filter(Boolean).join("\n");
    if (text === (this.message ?? "")) return;
    this.message = text;
    const [notice] = this.all(".notice");
    const words = Object.assign(document.createElement("p"), { textContent: text });
    if (text) words.setAttribute("role", "alert");
    notice.firstChild.replaceWith(words);
    notice.hidden = !text;
  }

  #show({ mayRest = true, mayHurry = true } = {}) {
    if (!this.#isOpen || this.signal.aborted) return;
    this.#again = true;
    if (this.#showing) return; // A listener has changed something, and the loop below will come round to it.
    this.#showing = true;
    try {
      while (this.#again) {
        this.#again = false;
        this.hurried = mayHurry && this.held > 0;
        if (this.hurried) this.#catchUpSoon();
        const rests = mayRest && !this.held;
        if (rests) this.#remember();
        if (rests) this.#keeper.save();
        this.#emit("draw");
        if (rests && !this.#again) this.#emit("rest");
      }
    } finally {
      this.#showing = false;
    }
  }

  // Text follows once the charts are painted, and then up to ten times a second: less often on a slower device.
  #catchUpSoon() {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    setTimeout(() => {
      this.#catchingUp = false;
      const began = performance.now();
      if (this.held) this.#show({ mayHurry: false });
      const { leastMs, mostMs, timesItsWork } = TEXT_PAUSE;
      this.#textDue = began + Math.min(Math.max(timesItsWork * (performance.now() - began), leastMs), mostMs);
    }, this.#textDue - performance.now());
  }

  // More than once, since one memory can lean on another: a slider's range on the value just suggested.
  #remember() {
    const memories = Object.entries(this.panel.memories);
    this.#keeper.checkForNewProblem();
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      this.#keeper.recallWork();
      if (!this.write(Object.fromEntries(memories.map(([key, name]) => [key, this.read(name)])))) return;
    }
  }

  #emit(event) {
    for (const listener of this.#listeners[event]) listener();
  }
}

// Gives a function that calls `apply` whenever `get` gives something new.
export function watcher(get, apply) {
  let last = watcher;
  return () => {
    const value = get();
    if (!same(value, last)) apply((last = value));
  };
}

export const watch = (store, get, apply) => store.on("draw", watcher(get, apply));
