// The list of lessons and drafts, and the ways to begin one.

import { onFileChosen } from "./browser.js";
import { readLesson } from "./lesson-check.js";
import { draftNames, firstStep, newDraftName, readDraft, save, saveDraft } from "./lesson-drafts.js";
import { LESSON_LIMITS, LessonError, attempt, checkLessonLength, emptyLesson } from "./lesson-format.js";
import { outlineOf, packedIn } from "./lesson-library.js";
import { unpackLesson } from "./lesson-link.js";
import { go } from "./navigation.js";

// Always as a new draft, so that none is ever written over.
export function beginDraft(library, lesson) {
  const name = newDraftName();
  saveDraft(name, lesson);
  return go(library.addressOf(name, { view: "write" }));
}

async function textOf(file) {
  if (file.size > 4 * LESSON_LIMITS.characters) checkLessonLength(Infinity);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new LessonError(`“${file.name}” is not UTF-8 text. Save it as plain text, in UTF-8.`);
  }
}

async function readyLessons(library) {
  const { bundled, exported, lastShared } = library;
  const shared = lastShared ? [["", await unpackLesson(lastShared)]] : [];
  const texts = new Map([...shared, ...exported, ...[...bundled].filter(([name]) => !exported.has(name))]);
  return [...texts].flatMap(([name, text]) => {
    const lesson = attempt(() => readLesson(text), () => null); // If it is broken, its own link says why.
    const source = bundled.has(name) && !exported.has(name) ? "bundled" : "given";
    return lesson ? [{ name, source, ...outlineOf(lesson) }] : [];
  });
}

// Gives the actions of its buttons.
export async function showShelf(store, library, onFile) {
  const drafts = () => draftNames().map((name) => ({ name, ...outlineOf(readDraft(name)) }));
  const list = (deleted = null) => store.update({ deleted, drafts: drafts() });
  list();
  store.update({ screen: "shelf", ready: await readyLessons(library) });
  store.listen(window, "storage", () => list(store.state.deleted));
  onFileChosen(store.all(".lesson-shelf [type=file]")[0], onFile);

  return {
    begin: () => beginDraft(library, { ...emptyLesson(), steps: [firstStep()] }),
    readFile: async (file) => beginDraft(library, readLesson(await textOf(file))),
    async unpack() {
      const packed = packedIn(store.state.pasted);
      if (!packed) throw new LessonError("That is not a lesson's link, which has “#lesson=” in it.");
      await beginDraft(library, readLesson(await unpackLesson(packed)));
    },
    discard(name) {
      const lesson = readDraft(name);
      save(name, null);
      list({ name, lesson, ...outlineOf(lesson) });
    },
    restore() {
      saveDraft(store.state.deleted.name, store.state.deleted.lesson);
      list();
    },
  };
}
