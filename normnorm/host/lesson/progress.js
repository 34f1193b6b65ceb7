// A student's place and answers in one lesson, stored as {step, answers}.
//
// Each answer is stored under a fingerprint of what its step asks. So a corrected lesson keeps the answers to its
// other steps, and no answer lands on a question that has changed.

import { fingerprint, onChangeInAnotherTab, save, stored } from "./storage.js";
import { site } from "../page/site.js";

// Release 0.2 stored answers by step number, under a fingerprint of the whole lesson. These were its bundled lessons.
const BUNDLED_IN_0_2 = new Map([
  ["start", "3895 -1848607729"],
  ["known_sd", "9180 1094762261"],
  ["unknown_sd", "5390 436614254"],
  ["groups", "2926 1404337934"],
]);

const isAnswer = ({ chosen, given }) => chosen !== "" || given !== null;

function answerKeys(steps) {
  const asked = steps.map(({ page, query, words, question }) =>
    fingerprint(JSON.stringify([page, query, words, question?.text, question?.options])),
  );
  return asked.map((key, i) => `${key} ${asked.slice(0, i).filter((earlier) => earlier === key).length}`);
}

export class Progress {
  #name;
  #keys;
  #record;

  // The second argument is what `Library.find` gives. A draft's preview stores nothing, and so starts afresh.
  constructor(steps, { source, name, text }) {
    this.#keys = answerKeys(steps);
    this.#name = source === "draft" ? null : `answers ${name ? site.root + name : fingerprint(text)}`;
    const texts = [fingerprint(text), source === "bundled" && BUNDLED_IN_0_2.get(name)];
    const earlier = this.#name && texts.map((key) => stored(`progress ${key}`)).find(Boolean);
    const answered = Object.entries(earlier?.answers ?? {}).filter(([, answer]) => isAnswer(answer));
    const answers = Object.fromEntries(answered.map(([step, answer]) => [this.#keys[step - 1], answer]));
    this.#record = { step: earlier?.step ?? 1, answers };
  }

  // Read before each use, since another tab may have written.
  #read = () => (this.#name && stored(this.#name)) || this.#record;

  #write(changes) {
    this.#record = { ...this.#read(), ...changes };
    if (this.#name) save(this.#name, this.#record);
  }

  get step() {
    return this.#read().step;
  }

  turnTo = (step) => this.#write({ step });
  restart = () => this.#write({ step: 1, answers: {} });
  onChange = (store, listener) => onChangeInAnotherTab(store, this.#name, listener);
  answerTo = (step) => this.#read().answers[this.#keys[step - 1]] ?? { chosen: "", given: null };

  // The first answer is final.
  commit(step, answer) {
    if (isAnswer(answer)) this.#write({ answers: { [this.#keys[step - 1]]: answer, ...this.#read().answers } });
  }
}
