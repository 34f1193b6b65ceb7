// Named values, and the history of changes to them.

import { randomName } from "../page/browser.js";
import { same } from "./formulas.js";

export const MOST_STEPS = 100;

export class Journal {
  id = randomName();
  values = {};
  // Each is a step: {page, before}. `before` has [value] for each name that has changed since, or [] if it had none.
  undo = [];
  redo = [];

  constructor(saved = {}, keep = () => true) {
    Object.assign(this, saved);
    this.keep = keep; // Gives whether the browser had room.
  }

  changed = (changes) => Object.keys(changes).filter((name) => !same(this.values[name], changes[name]));

  // Starts a step. Whatever is written from now until the next one belongs to it.
  begin(step) {
    this.undo = [...this.undo.slice(1 - MOST_STEPS), { ...step, before: {} }];
    this.redo = [];
  }

  // `undefined` removes a value. Undo leaves the `lasting` ones alone.
  write(changes, lasting = {}) {
    const nearest = [this.undo.at(-1), this.redo.at(-1)].filter(Boolean);
    for (const name of this.changed(changes)) for (const { before } of nearest) before[name] ??= this.#boxed(name);
    if (this.changed({ ...changes, ...lasting }).length) this.#put({ ...changes, ...lasting });
  }

  // `way` is "undo" or "redo". Gives the step that was taken, if there was one.
  travel(way) {
    const step = this[way].pop();
    if (!step) return null;
    const entries = Object.entries(step.before);
    const before = Object.fromEntries(entries.map(([name]) => [name, this.#boxed(name)]));
    this[way === "undo" ? "redo" : "undo"].push({ ...step, before });
    this.#put(Object.fromEntries(entries.map(([name, [value]]) => [name, value])));
    return step;
  }

  clear = () => Object.assign(this, { values: {}, undo: [], redo: [] });

  #boxed = (name) => (name in this.values ? [this.values[name]] : []);

  #put(changes) {
    this.values = Object.fromEntries(
      Object.entries({ ...this.values, ...changes }).filter(([, value]) => value !== undefined),
    );
    // Where storage is short, a reload keeps the values and loses only the history.
    const { id, values, undo, redo } = this;
    if (!this.keep({ id, values, undo, redo })) this.keep({ id, values });
  }
}
