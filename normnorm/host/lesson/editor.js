// Edits a draft, storing each change at once, and showing the changes that another tab makes.

import { replaceHash } from "../page/frames.js";
import { problemOf, readFinishedLesson, stepProblem } from "./check.js";
import { UNSAVED, firstStep, hasCopy, readDraft, recordCopy, saveDraft } from "./drafts.js";
import { applyFields, bindInserts, fieldsOf } from "./form.js";
import { emptyStep, parseLesson, readableQuery, withParts, writeLesson } from "./format.js";
import { outlineOf, shownStep } from "./library.js";
import { packLesson } from "./link.js";
import {
  changesFrom,
  partChoices,
  partsShown,
  pictureOf,
  stageChoices,
  valueChoices,
  withoutBlanks,
} from "./pictures.js";
import { onReset, queryOf, stageOf } from "./stage.js";
import { onChangeInAnotherTab, stored } from "./storage.js";
import { download } from "../chart/saving.js";
import { same } from "../state/formulas.js";
import { watch } from "../state/store.js";
import { undoable } from "../state/undo.js";
import { toQuery } from "../reading/values.js";

const ADDRESS_PAUSE_MS = 400; // Browsers limit how often a page may write its address.

export class Editor {
  #record; // Adds a step to the history.
  #typingIn = null; // A run of typing in one field is one step.
  #fields = {};
  #after = ""; // The picture after the answer. Like the fields, it stays while “No question” is chosen.
  #index = null;
  #addressTimer = null;
  #shown = { picture: null, query: null }; // What the preview was last given, and the full query that it then had.

  constructor(store, library, name) {
    Object.assign(this, { store, library, name });
    const [view, adjusting, sharing] = [".lesson-step", ".lesson-adjust", ".lesson-sharing"].map(
      (part) => store.all(part)[0],
    );
    Object.assign(this, { adjusting, sharing });
    view.querySelector(".question").inert = true;
    this.stage = stageOf(store, view, { onRest: () => this.#describePicture() });
    this.wholePage = stageOf(store, adjusting);
    adjusting.addEventListener("close", () => adjusting.open || this.wholePage.close());
    bindInserts(store);
    this.#record = undoable(store, ({ text, step }) => {
      const replaced = this.#snapshot();
      this.#typingIn = null;
      this.#save(parseLesson(text));
      this.#load(step);
      return replaced;
    });

    this.#load();
    this.#save(); // Pictures are added to the draft that was saved last.
    store.update({ screen: "write", sources: library.pictured.map(({ name: page, title }) => [page, title]) });
    store.on("rest", () => this.#follow());
    // If another tab deletes the draft, this one still shows it, and stores it again at the next change.
    onChangeInAnotherTab(store, name, () => stored(name) && this.#takeFromAnotherTab());
    onReset(store, () => {
      this.#shown.picture = null;
      store.update({});
    });
    watch(
      store,
      () => store.state.source,
      (page) => adjusting.open && this.#showWholePage(page),
    );
    store.update({});
  }

  get step() {
    return this.lesson.steps[this.#index];
  }

  get isAfter() {
    return this.store.state.moment === "after" && Boolean(this.step.question);
  }

  #load(number = this.store.state.step ?? 1) {
    if (stored(this.name)) this.lesson = readDraft(this.name);
    if (!this.lesson.steps.length) this.lesson.steps.push(firstStep());
    const index = Math.min(Math.max(number, 1), this.lesson.steps.length) - 1;
    const moment = index === this.#index ? this.store.state.moment : "before";
    this.#index = index;
    this.#fields = fieldsOf(this.lesson, this.step);
    this.#after = this.step.question?.after ?? "";
    this.store.update({ ...this.#fields, step: index + 1, moment });
  }

  #save(lesson = this.lesson) {
    if (!saveDraft(this.name, lesson)) this.store.alert(UNSAVED);
    this.#copyToAddress();
  }

  // Safari deletes what a site has stored after seven days away. The history or a bookmark then brings the draft back.
  #copyToAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(async () => {
      const packed = await packLesson(writeLesson(this.lesson));
      if (!this.store.signal.aborted) replaceHash(`#lesson=${packed}`);
    }, ADDRESS_PAUSE_MS);
  }

  async #takeFromAnotherTab() {
    this.#remember("another tab");
    this.#load();
    this.#copyToAddress();
    await this.library.loadPages(this.lesson.steps.map(({ page }) => page));
    this.store.update({});
  }

  #snapshot = () => ({ text: writeLesson(this.lesson), step: this.#index + 1 });

  #remember(field) {
    if (!field || field !== this.#typingIn) this.#record(this.#snapshot());
    this.#typingIn = field;
  }

  // `change` may give the number of the step to turn to.
  #edit(change, field) {
    this.#remember(field);
    const number = change(this.lesson.steps);
    this.#save();
    if (!field) this.#load(number);
  }

  // Gives whether the page changed, in which case it will come to rest once more.
  #updateIfNew(values) {
    const isNew = Object.entries(values).some(([key, value]) => !same(this.store.state[key], value));
    if (isNew) this.store.update(values);
    return isNew;
  }

  // Copies the fields into the draft, and then shows the draft in the preview.
  #follow() {
    const { store, library } = this;
    if (store.state.step !== this.#index + 1) return this.#load();
    const typed = Object.keys(this.#fields).find((key) => this.#fields[key] !== store.state[key]);
    if (typed) {
      for (const key of Object.keys(this.#fields)) this.#fields[key] = store.state[key];
      this.#edit(() => applyFields(this.#fields, this.#after, this.lesson, this.step), `${this.#index} ${typed}`);
    }
    const offers = library.offers();
    const current = {
      ...structuredClone(shownStep(this.step)),
      page: offers.get(this.step.page) ? this.step.page : "",
    };
    const byChoice = current.question?.options.length > 0;
    const isChanged = this.#updateIfNew({
      current,
      opened: { ...outlineOf(this.lesson), hasCopy: hasCopy(this.name) },
      problems: this.lesson.steps.map((step, i) => stepProblem(step, i, offers)),
      chosen: this.isAfter && byChoice ? String(current.question.right) : "",
      given: this.isAfter && !byChoice ? current.answer : null,
    });
    if (isChanged) return;
    const { text, options } = current.question ?? {};
    const picture = JSON.stringify([current.page, queryOf(current, this.isAfter), text, options]);
    if (picture === this.#shown.picture) return this.stage.fill();
    this.#shown = { picture, query: null };
    this.stage.showStep(current, this.isAfter, { glides: false }).then(() => {
      this.#shown.query = this.#previewQuery();
      this.#describePicture();
    });
  }

  #previewQuery = () => this.stage.picture && readableQuery(this.stage.picture.query());

  #describePicture() {
    const shown = this.stage.picture?.store;
    const dragged = Boolean(shown && this.#shown.query && this.#previewQuery() !== this.#shown.query);
    const [parts, stages, quotable] = [partChoices, stageChoices, valueChoices].map((list) =>
      shown ? list(shown) : [],
    );
    this.#updateIfNew({ dragged, parts, stages, quotable });
  }

  #setPicture({ page, query }) {
    const { step, isAfter } = this;
    if (isAfter) this.stage.show(page, queryOf(step, false), { glides: false }); // To learn its full query.
    const before = this.#previewQuery();
    this.#shown.picture = null;
    this.#edit(() => {
      if (step.question && page !== step.page) step.question.after = ""; // Its keys were the old page's.
      if (isAfter) step.question.after = changesFrom(before, query);
      else Object.assign(step, withoutBlanks({ page, query }));
    });
  }

  async #showWholePage(page) {
    await this.library.loadPages([page]);
    const query = page === this.step.page ? this.#previewQuery() : "";
    const isStillWanted = this.adjusting.open && page === this.store.state.source;
    if (isStillWanted) this.wholePage.show(page, withParts(query, []), { glides: false });
  }

  actions = {
    add: () => {
      const picture = this.stage.picture ? { page: this.step.page, query: queryOf(this.step, true) } : {};
      this.#edit((steps) => {
        steps.splice(this.#index + 1, 0, { ...emptyStep(), ...picture });
        return this.#index + 2;
      });
      this.store.all(".lesson-form input")[0].focus();
    },
    move: (way) =>
      this.#edit((steps) => {
        steps.splice(this.#index + way, 0, ...steps.splice(this.#index, 1));
        return this.#index + way + 1;
      }),
    remove: () => this.#edit((steps) => void steps.splice(this.#index, 1)),

    keep: () => this.#setPicture(pictureOf(this.stage.picture.store)),
    toggle: (part) => {
      const parts = partsShown(this.#previewQuery());
      const wanted = parts.includes(part) ? parts.filter((name) => name !== part) : [...parts, part];
      this.actions.set({ show: wanted.join(",") });
    },
    set: (values) => {
      const query = readableQuery(`${this.#previewQuery()}&${toQuery(values)}`);
      this.#setPicture({ page: this.step.page, query });
    },
    adjust: () => {
      this.store.update(
        this.stage.picture ? { source: this.step.page } : { source: firstStep().page, moment: "before" },
      );
      this.adjusting.showModal();
      return this.#showWholePage(this.store.state.source);
    },
    use: () => {
      const { page, query } = pictureOf(this.wholePage.picture.store);
      const parts = page === this.step.page ? partsShown(this.#previewQuery()) : ["chart"];
      this.adjusting.close();
      this.#setPicture({ page, query: withParts(query, parts) });
    },
    clear: () => {
      this.adjusting.close();
      this.#edit(() => void Object.assign(this.step, { page: "", query: "" }));
    },
    close: () => [this.adjusting, this.sharing].forEach((dialog) => dialog.close()),

    offer: () => {
      const unshareable = problemOf(() => readFinishedLesson(writeLesson(this.lesson), this.library.offers()));
      this.store.update({ unshareable });
      this.sharing.showModal();
    },
    save: () => {
      const name =
        this.lesson.title
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          ?.join("-")
          .slice(0, 60) ?? "lesson";
      download(`${name}.md`, writeLesson(this.lesson), "text/markdown;charset=utf-8");
      this.#save();
      recordCopy(this.name);
      this.store.update({});
    },
  };
}
