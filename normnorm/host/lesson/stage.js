// Shows a step's picture, glides to the next, and updates the values that the words quote.

import { pause } from "../page/browser.js";
import { readableQuery, withParts } from "./format.js";
import { glider } from "../page/motion.js";
import { Picture } from "../page/picture.js";
import { site } from "../page/site.js";
import { track } from "../page/sliders.js";
import { linkedControls, writeValue } from "../reading/values.js";

const FIXED_VALUES = "[data-fixed] [data-value]";

export const quotableNames = (panel) => [...Object.keys(panel.values), ...linkedControls(panel).map(({ key }) => key)];
const isWaiting = (store) => store.panel.requests.some(({ wanted }) => store.read(wanted));

// The query of a step's picture, before or after its question is answered.
export function queryOf(step, answered) {
  const query = readableQuery(`${step.query}&${answered ? (step.question?.after ?? "") : ""}`);
  return new URLSearchParams(query).get("show") ? query : withParts(query, ["chart"]);
}

// "lower:1" is `lower` to one decimal place, unless that would make it 0.
export function quotedValue(store, quoted) {
  const [name, places] = quoted.split(":");
  const text = valueText(store, name);
  const value = Number(text);
  if (!places || !value) return text;
  return Number(value.toFixed(places)) ? value.toFixed(places) : String(Number(value.toPrecision(1)));
}

function valueText(store, name) {
  const { values, controls } = store.panel;
  if (Object.hasOwn(values, name)) return isWaiting(store) ? "…" : String(store.read(values[name]) ?? "");
  if (!Object.hasOwn(controls, name)) return `{{${name}}}`;
  const value = store.read(controls[name].shown);
  if (Number.isSafeInteger(value) && value >= 10_000) return value.toLocaleString("en");
  return writeValue(typeof value === "number" ? Number(value.toPrecision(10)) : value);
}

export class Stage {
  picture = null;
  #byPage = new Map(); // Kept, so that coming back to a page is as quick as staying on it.
  #glide = null;
  #turn = null;

  // `words` holds the values to fill in, and `onRest` is called after each change to the picture.
  constructor(element, words, { onRest = () => {}, ...options } = {}) {
    Object.assign(this, { element, words, onRest, options });
  }

  // A question quotes the step's first picture, whatever moves later, since its answer does not change.
  async showStep(step, answered, options) {
    const turn = (this.#turn = {});
    const hasFixedValues = this.words.querySelector(FIXED_VALUES);
    if (!answered || hasFixedValues) this.show(step.page, queryOf(step, false), { ...options, fixes: true });
    if (hasFixedValues && this.#waits()) {
      await this.answered();
      if (turn !== this.#turn) return;
      this.fill(true);
    }
    if (answered) this.show(step.page, queryOf(step, true), options);
  }

  // Resolves once Python has answered whatever the picture asks, if it is going to.
  async answered() {
    while (this.#waits()) await pause(50);
  }

  #waits = () => this.picture && this.picture.store.state.server !== "none" && isWaiting(this.picture.store);

  // The page's panel must have loaded. With no page, there is no picture.
  show(page, query, { glides = true, fixes = false } = {}) {
    const before = this.picture;
    const from = { ...before?.store.state };
    const known = this.#byPage.get(page);
    this.#glide = null;
    for (const [name, { store }] of this.#byPage) store.root.hidden = name !== page;
    this.picture = page ? (known ?? this.#create(page, query)) : null;
    known?.open(query);
    this.fill(fixes);
    this.picture?.charts.forEach((chart) => chart.measure()); // Now, or the first frame would show its old picture.
    // A picture that asks Python does not glide, since it has no answer for the values in between.
    if (glides && known === before && !known.store.panel.requests.length) this.#glideFrom(from);
  }

  // Sets up another page out of sight, so that its step opens quickly and already has Python's answer.
  prepare(page, query) {
    if (!page || page === this.picture?.store.panel.name) return;
    if (this.#byPage.has(page)) this.#byPage.get(page).open(query);
    else this.#create(page, query, true);
  }

  #create(page, query, hidden = false) {
    const holder = this.element.appendChild(Object.assign(document.createElement("div"), { hidden }));
    const picture = new Picture(holder, site.panels[page], query, this.options);
    picture.store.on("draw", () => picture.store.hurried || this.fill());
    picture.store.on("rest", () => this.onRest());
    picture.glideTo = glider(picture.store, ([part]) => picture === this.picture && this.#glide?.(part));
    this.#byPage.set(page, picture);
    return picture;
  }

  #glideFrom(from) {
    const { store, glideTo } = this.picture;
    const to = { ...store.state };
    const differs = (key) => typeof from[key] === "number" && typeof to[key] === "number" && from[key] !== to[key];
    const sliders = linkedControls(store.panel).filter(({ key, range }) => to[range] && differs(key));
    if (!sliders.length) return;
    const between = (control, part) => {
      const [start, end] = [from[control.key], to[control.key]];
      const value = control.log ? start ** (1 - part) * end ** part : start * (1 - part) + end * part;
      return part < 1 ? track(store, control).round(value) || value : end;
    };
    this.#glide = (part) => {
      if (part === 1) this.#glide = null;
      store.update(Object.fromEntries(sliders.map((control) => [control.key, between(control, part)])), {
        rest: part === 1,
      });
    };
    glideTo([0], true);
    glideTo([1]);
  }

  // The words go straight to their new values, and do not flicker through a glide.
  fill(fixes = false) {
    if (!this.picture || this.#glide) return;
    for (const element of this.words.querySelectorAll("[data-value]")) {
      if (!fixes && element.matches(FIXED_VALUES)) continue;
      const text = quotedValue(this.picture.store, element.dataset.value);
      if (element.textContent !== text) element.textContent = text;
    }
  }

  close() {
    for (const picture of this.#byPage.values()) picture.close();
    this.#byPage.clear();
    this.picture = null;
    this.element.replaceChildren();
  }
}

// A stage that lasts as long as the lesson's own page, and follows its theme.
export function stageOf(store, holder, options) {
  const stage = new Stage(holder.querySelector(".lesson-picture"), holder, options);
  store.signal.addEventListener("abort", () => stage.close());
  store.on("draw", () => {
    const { theme } = store.state;
    if (stage.picture && stage.picture.store.state.theme !== theme)
      stage.picture.store.update({ theme }, { rest: false });
  });
  return stage;
}

// Reset, in the page's menu, keeps the lesson and its step, and puts the picture back as the step has it.
export const onReset = (store, listener) => store.listen(store.all("[data-reset]")[0], "click", listener);
