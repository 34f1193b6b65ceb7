// The list of lessons and drafts, and the ways to begin one.

import { onFileChosen } from "../page/browser.js";
import { readLesson } from "./check.js";
import { draftNames, firstStep, hasCopy, newDraftName, readDraft, recordCopy, saveDraft } from "./drafts.js";
import { LESSON_LIMITS, LessonError, attempt, checkLessonLength, emptyLesson } from "./format.js";
import { outlineOf, packedIn } from "./library.js";
import { unpackLesson } from "./link.js";
import { save } from "./storage.js";
import { go } from "../page/navigation.js";
import { undoable } from "../state/undo.js";

// Always as a new draft, so that none is ever written over.
export function beginDraft(library, lesson, { isCopy = false } = {}) {
  const name = newDraftName();
  saveDraft(name, lesson);
  if (isCopy) recordCopy(name);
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
    const lesson = attempt(
      () => readLesson(text),
      () => null,
    ); // If it is broken, its own link says why.
    const source = bundled.has(name) && !exported.has(name) ? "bundled" : "given";
    return lesson ? [{ name, source, ...outlineOf(lesson) }] : [];
  });
}

// Gives the actions of its buttons.
export async function showShelf(store, library, act) {
  // A deleted draft keeps its row, so that no other row moves under the pointer.
  const rows = new Map();
  const list = () => {
    const names = draftNames();
    for (const name of names) rows.set(name, { lesson: readDraft(name), hasCopy: hasCopy(name) });
    const row = ([name, { lesson, ...copy }]) => ({
      name,
      deleted: !names.includes(name),
      ...copy,
      ...outlineOf(lesson),
    });
    store.update({ drafts: [...rows].map(row) });
  };
  list();
  store.update({ screen: "shelf", ready: await readyLessons(library) });
  store.listen(window, "storage", list);
  onFileChosen(store.all(".lesson-shelf [type=file]")[0], (file) => act("readFile", file));
  store.listen(store.all(".lesson-shelf [data-key=pasted]")[0], "keydown", ({ key, target }) => {
    if (key === "Enter" && target.value) act("unpack", target.value);
  });

  const put = (name, isKept) => {
    if (isKept) saveDraft(name, rows.get(name).lesson);
    else save(name, null);
    list();
  };
  const record = undoable(store, ({ name, isKept }) => {
    put(name, isKept);
    return { name, isKept: !isKept };
  });
  const change = (name, isKept) => {
    record({ name, isKept: !isKept });
    put(name, isKept);
  };

  return {
    begin: () => beginDraft(library, { ...emptyLesson(), steps: [firstStep()] }),
    readFile: async (file) => beginDraft(library, readLesson(await textOf(file)), { isCopy: true }),
    async unpack(link = store.state.pasted) {
      const packed = packedIn(link);
      if (!packed) throw new LessonError("That is not a link to a lesson. A lesson's link contains “#lesson=”.");
      await beginDraft(library, readLesson(await unpackLesson(packed)), { isCopy: true });
    },
    discard: (name) => change(name, false),
    restore: (name) => change(name, true),
  };
}
