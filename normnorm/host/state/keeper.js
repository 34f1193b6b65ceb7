// The rules for state: where each kind of value is kept, and what a link, a new problem and Undo do to it.
//
// A value's name in the journal is "owner/page/key". The owner is a model's problem, a page's copy of that problem
// for a demonstration, or "view". The page is empty for a value that pages share. A key that starts with ~ is of
// something that the page works out by itself, such as its axes.

import { randomName } from "../page/browser.js";
import { same } from "./formulas.js";
import { defaultsOf, readQuery, textsOf } from "../reading/values.js";

const OPENING = "opening"; // Starts the id of a problem that is the one with which an exported site opens.
const picked = (values, controls) =>
  Object.fromEntries(controls.filter(({ key }) => key in values).map(({ key }) => [key, values[key]]));

export const problemOf = (entry) => `problem ${entry.model || entry.name}`;
export const sharedTexts = (journal, owner) => journal.values[`${owner}//~link`] ?? {};

export class Keeper {
  #step = null; // The action under way, until the page comes to rest.
  #questions = {}; // For each piece of work, the question that it now answers.

  // `opening` is a query that stands in for the defaults.
  constructor(store, journal, entry, opening) {
    Object.assign(this, { store, journal, owner: problemOf(entry), page: entry.name });
    this.opening = readQuery(store.panel, opening, {});
    const ofKind = (kind) => Object.values(store.panel.controls).filter((control) => control.kind === kind);
    [this.problem, this.view, this.work, this.passing] = ["problem", "view", "work", "passing"].map(ofKind);
  }

  // A link from outside starts a new problem, or a demonstration. Gives what to say of values that cannot be used.
  openLink(query) {
    const { store, opening } = this;
    const named = new URLSearchParams(query);
    const isOpening = !this.problem.some((control) => control.starts_problem && named.has(control.key));
    const linkedView = this.view.filter((control) => control.linked);
    store.write({ ...this.#recalled(this.view), ...defaultsOf(linkedView), ...picked(opening.values, linkedView) });
    this.#startProblem(isOpening);
    const { values, messages } = readQuery(store.panel, query, store.state);
    store.write({ ...values, ...this.#atRest(), opens_link: true });
    if (this.#isDemonstrating()) store.write({ demonstrating: true, problem_id: this.#keptId() });
    this.#step = {};
    this.#fileWork([...named.keys(), ...(isOpening ? Object.keys(opening.values) : [])]);
    return [...opening.messages, ...messages];
  }

  // The page as the journal has it: after a reload, Back, our own menu or Undo.
  resume() {
    const { store, journal } = this;
    store.write({ ...this.#recalled(this.view), ...this.#atRest(), problem_id: this.#keptId() });
    store.write({ demonstrating: this.#isDemonstrating() });
    store.write(this.#recalled(this.problem));
    const seen = journal.values[`${this.#ownerNow()}/${this.page}/~seen`];
    const changedElsewhere = Boolean(seen) && !same(seen, this.#sharedValues());
    store.write({ refit: changedElsewhere, rescale: changedElsewhere });
    this.#step = null;
  }

  // Writes what an action names, with all that comes with it. `step` describes it for the history.
  act(values, step) {
    const { store } = this;
    const { controls, demonstration } = store.panel;
    const starts = (changes) => Object.keys(changes).some((key) => controls[key]?.starts_problem);
    const company = Object.keys(values)
      .filter((key) => controls[key])
      .flatMap((key) => [controls[key].sets?.[values[key]], store.read(controls[key].also)]);
    const leaving = store.state.demonstrating && starts(values) && store.read(demonstration.leave);
    const named = Object.assign({}, leaving, ...company, values);

    store.write(named);
    if (this.#isDemonstrating() !== store.state.demonstrating) {
      store.write({ demonstrating: !store.state.demonstrating });
      // A demonstration that sets numbers starts from those in hand. Otherwise each side is as it was left.
      const setsNumbers = store.state.demonstrating && this.problem.some(({ key }) => key in named);
      if (!setsNumbers) store.write({ ...this.#recalled(this.problem), ...named });
    }
    if (starts(named)) {
      this.#startProblem(false, store.state.demonstrating);
      store.write(named);
    }
    this.#step ??= step;
    if (this.work.some(({ key }) => key in named)) this.#fileWork(Object.keys(named));
  }

  // The page as it first opens, but for `changes`. The settings of all pages stay, and so does a demonstration that lasts.
  reset(changes) {
    const own = this.view.filter((control) => !control.shared && !this.store.panel.follows_address);
    this.store.write({ ...defaultsOf(own), ...picked(this.opening.values, own), ...changes });
    if (!this.#isDemonstrating()) this.#startProblem(true);
    this.store.write(changes);
    this.#step ??= {};
  }

  // As the page comes to rest, before it works out what it remembers.
  checkForNewProblem() {
    if (this.store.read(this.store.panel.starts_problem)) this.#startProblem(false);
  }

  // Shows the work that belongs to each question as that now stands. Gives whether anything changed.
  recallWork = () => this.#fileWork([]);

  save() {
    const { store, journal, page } = this;
    const { state, panel } = store;
    const owner = this.#ownerNow();
    const [changes, lasting] = [{}, {}];
    if (!state.demonstrating && state.problem_id !== this.#keptId()) {
      for (const name of Object.keys(journal.values)) if (name.startsWith(`${owner}/`)) changes[name] = undefined;
      changes[`${owner}//~id`] = state.problem_id;
    }
    for (const control of [...this.problem, ...this.view]) {
      (panel.follows_address && !control.shared ? lasting : changes)[this.#nameOf(control)] = state[control.key];
    }
    const links = (controls) => textsOf(store.linkValues(controls.filter((control) => control.shared)));
    Object.assign(changes, { [`${owner}//~link`]: links(this.problem), "view//~link": links(this.view) });
    changes[`${owner}/${page}/~seen`] = this.#sharedValues();
    for (const control of this.work) {
      lasting[this.#workName(control)] = same(state[control.key], control.default) ? undefined : state[control.key];
    }

    const step = this.#step;
    const isChange = journal.changed(changes).some((name) => name in journal.values && !name.includes("/~"));
    const goesOn = step?.typing && step.typing === journal.undo.at(-1)?.typing && !journal.redo.length;
    if (step && isChange && !goesOn) journal.begin({ ...step, page });
    journal.write(changes, lasting);
    this.#step = null;
  }

  #startProblem(isOpening, inCopy = false) {
    const { problem, passing, opening, store } = this;
    store.write({
      ...defaultsOf([...problem, ...passing]),
      ...(isOpening && picked(opening.values, [...problem, ...this.work])),
    });
    if (!inCopy) store.write({ problem_id: (isOpening ? OPENING : "") + randomName(), demonstrating: false });
  }

  // The `named` pieces of work stay as they are, and now answer the present question.
  #fileWork(named) {
    const changes = {};
    for (const control of this.work) {
      const question = JSON.stringify(this.store.read(control.about ?? "problem_id"));
      const isNew = question !== this.#questions[control.key];
      this.#questions[control.key] = question;
      if (isNew && !named.includes(control.key))
        changes[control.key] = this.journal.values[this.#workName(control)] ?? control.default;
    }
    return this.store.write(changes);
  }

  #recalled(controls) {
    const { values } = this.journal;
    const hasOpening = ({ kind }) => kind === "view" || this.#keptId().startsWith(OPENING);
    const start = { ...defaultsOf(controls), ...picked(this.opening.values, controls.filter(hasOpening)) };
    const kept = controls.filter((control) => this.#nameOf(control) in values);
    return { ...start, ...Object.fromEntries(kept.map((control) => [control.key, values[this.#nameOf(control)]])) };
  }

  #atRest = () => defaultsOf(Object.values(this.store.panel.controls).filter((control) => control.previous));
  #isDemonstrating = () => Boolean(this.store.read(this.store.panel.demonstration.on));
  #keptId = () => this.journal.values[`${this.owner}//~id`] ?? OPENING;
  #ownerNow = () => (this.store.state.demonstrating ? `copy ${this.page}` : this.owner);
  #sharedValues = () => this.problem.filter((control) => control.shared).map(({ key }) => this.store.state[key]);
  #workName = ({ key }) => `work ${this.#questions[key]}/${this.page}/${key}`;
  #nameOf = ({ key, kind, shared, fitted }) =>
    `${kind === "view" ? "view" : this.#ownerNow()}/${shared ? "" : this.page}/${fitted ? "~" : ""}${key}`;
}
