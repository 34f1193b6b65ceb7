// Finds the lesson that an address names, and the pages that its pictures need.

import { onCloud, outerWindow, replaceHash, withoutCloudFrame } from "../page/frames.js";
import { readAnswer } from "./check.js";
import { isDraft, saveDraft } from "./drafts.js";
import { LessonError, attempt, parseLesson, writeLesson } from "./format.js";
import { packLesson, unpackLesson } from "./link.js";
import { offerOf } from "./pictures.js";
import { stored } from "./storage.js";
import { addressWith, keep, recall } from "../state/memory.js";
import { addressOf, loadPanel, site } from "../page/site.js";

const ONLY_A_DRAFT =
  "This is the address of a draft, which is stored only in its author's browser. Ask the author for the link from “Share”.";
const PACKED = /#lesson=(.*)/s;
// Community Cloud shows the app in a frame, and does not pass the link's hash on to it.
let outerHash = onCloud() && outerWindow()?.location.hash;

export const packedIn = (link) => link.match(PACKED)?.[1];
export const outlineOf = ({ title, about, steps }) => ({
  title: title || "Untitled lesson",
  about,
  titles: steps.map((step) => step.title || step.words.slice(0, 40) || "No heading"),
});

// A step as the page shows it. While it is being written it may have no answer yet.
export function shownStep(step) {
  if (!step.question || step.question.options.length) return step;
  return {
    ...step,
    ...attempt(
      () => readAnswer(step.question.answer),
      () => ({ answer: "?" }),
    ),
  };
}

// The editor's address holds its draft, and brings it back if the browser has lost it. It never replaces a stored
// draft: where the two differ, the address's is given as `otherVersion`.
async function findDraft(name, packed) {
  if (!stored(name)) saveDraft(name, parseLesson(await unpackLesson(packed)));
  const inAddress =
    packed &&
    (await attempt(
      async () => parseLesson(await unpackLesson(packed)),
      () => null,
    ));
  const text = stored(name);
  const differs = inAddress && writeLesson(inAddress) !== writeLesson(parseLesson(text));
  return { source: "draft", name, text, otherVersion: differs ? inAddress : null };
}

export class Library {
  constructor(store, { bundled, notPictures }) {
    this.pageName = store.panel.name;
    this.bundled = new Map(Object.entries(bundled));
    this.exported = new Map(Object.entries(site.lessons ?? {}));
    this.pictured = site.pages.filter(({ name }) => !notPictures.includes(name));
  }

  offers = () =>
    new Map(this.pictured.map(({ name }) => [name, site.panels[name] ? offerOf(site.panels[name]) : null]));

  async loadPages(pages) {
    const wanted = this.pictured.map(({ name }) => name).filter((name) => pages.includes(name));
    await Promise.all(wanted.map(loadPanel)).catch(() => {
      throw new LessonError("This lesson's pictures did not load. Check the connection, and reload.");
    });
  }

  // The lesson of the link that this tab last opened, so that a student who looks at another page can come back.
  get lastShared() {
    return recall("lesson").packed;
  }

  // Gives {source, name, text}, or null if the address names no lesson.
  async find(name) {
    const packed = packedIn(location.hash || outerHash || "");
    outerHash = "";
    if (isDraft(name) && (stored(name) || packed)) return findDraft(name, packed);
    if (this.exported.has(name)) return { source: "exported", name, text: this.exported.get(name) };
    if (this.bundled.has(name)) return { source: "bundled", name, text: this.bundled.get(name) };
    if (isDraft(name)) throw new LessonError(ONLY_A_DRAFT);
    if (name) throw new LessonError(`There is no lesson called “${name}” here.`);
    if (packed === undefined) return null;
    if (!location.hash) replaceHash(`#lesson=${packed}`);
    const text = await unpackLesson(packed);
    keep("lesson", { packed });
    return { source: "link", text };
  }

  // With no name, it is of the lesson in the link that was last opened.
  addressOf(name, values = {}) {
    return addressWith(this.pageName, { lesson: name, ...values }) + (name ? "" : `#lesson=${this.lastShared}`);
  }

  async studentLink(lesson) {
    return withoutCloudFrame(`${addressOf(this.pageName)}#lesson=${await packLesson(writeLesson(lesson))}`);
  }
}
