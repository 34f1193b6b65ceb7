// The Lessons page: opens the screen that the address asks for, and carries out its buttons' actions.

import { readFinishedLesson, readLesson } from "./check.js";
import { firstStep, isDraft, readDraft, recordCopy } from "./drafts.js";
import { Editor } from "./editor.js";
import { attempt, writeLesson } from "./format.js";
import { Library, outlineOf } from "./library.js";
import { layOutPaper } from "./paper.js";
import { playLesson } from "./player.js";
import { beginDraft, showShelf } from "./shelf.js";
import { librariesFor, loadLibraries, loaded } from "./vendor.js";
import { attributeBinders } from "../page/markup.js";
import { addressWith } from "../state/memory.js";
import { go } from "../page/navigation.js";
import { share } from "../page/share.js";

const act = (store, name, ...given) =>
  attempt(
    () => store.lessonActions[name](...given),
    (message) => store.alert(message),
  );

// The second click of a double click or tap does nothing, unless its action is one that people repeat quickly.
// It is known by its time and place, since Safari on a phone does not count taps.
const REPEATABLE = ["move"];
const DOUBLE_CLICK = { ms: 500, pixels: 16 };
let lastClick = { timeStamp: -Infinity };
const isSecondClick = ({ detail, timeStamp, x, y }) =>
  detail > 0 &&
  timeStamp - lastClick.timeStamp < DOUBLE_CLICK.ms &&
  Math.hypot(x - lastClick.x, y - lastClick.y) < DOUBLE_CLICK.pixels;

attributeBinders.lessonAct = (button, store, read, formula) =>
  button.addEventListener("click", (event) => {
    const [name, ...given] = read(Number(formula));
    if (REPEATABLE.includes(name) || !isSecondClick(event)) act(store, name, ...given);
  });

attributeBinders.lessons = (_, store, read, settings) => {
  store.listen(document, "click", ({ timeStamp, x, y }) => (lastClick = { timeStamp, x, y }));
  queueMicrotask(() => openScreen(store, new Library(store, read(Number(settings)))));
};

function openScreen(store, library) {
  const { lesson: name, view } = store.state;
  const finishedDraft = () => readFinishedLesson(writeLesson(readDraft(name)), library.offers());
  const actions = (store.lessonActions = {
    open(wanted, which = name) {
      const step = (which === name && store.state.step) || "";
      return go(library.addressOf(which, { view: wanted, step }));
    },
    back: () => actions.open(isDraft(name) ? "write" : ""),
    shelf: () => go(addressWith(library.pageName)),
    copy: (which) => beginDraft(library, readLesson(library.bundled.get(which))),
    async share(how) {
      await share(store, how, await library.studentLink(finishedDraft()));
      if (how === "copy") recordCopy(name);
      store.update({});
    },
  });
  const openShelf = async (refusal = "") => {
    store.update({ refusal, step: null, view: "" });
    Object.assign(actions, await showShelf(store, library, (...action) => act(store, ...action)));
  };

  return attempt(async () => {
    const found = await library.find(name);
    if (!found) return openShelf();
    const { source, text, otherVersion } = found;
    const isWriting = source === "draft" && view === "write";
    // The editor opens a draft even past the limits, and needs `firstStep`'s page if every step is deleted.
    const steps = isWriting ? [...readDraft(name).steps, firstStep()] : readLesson(text).steps;
    const needed = isWriting ? ["markdown", "formulas"] : librariesFor(text);
    await Promise.all([library.loadPages(steps.map(({ page }) => page)), loadLibraries(needed)]);
    needed.forEach(loaded); // One that is missing gets its own message, which names no step.
    if (store.signal.aborted) return;
    if (source === "draft") shareAsStudentLink(store);
    actions.openOtherVersion = () => beginDraft(library, otherVersion);
    store.update({ has_other_version: Boolean(otherVersion) });
    if (isWriting) return Object.assign(actions, new Editor(store, library, name).actions);

    const lesson = readFinishedLesson(text, library.offers());
    const isOffered = view === "worksheet" || (view === "key" && ["draft", "bundled"].includes(source));
    store.update({ opened: { source, ...outlineOf(lesson) }, view: isOffered ? view : "" });
    document.title = `${store.state.opened.title} · normnorm`;
    if (store.state.view) await layOutPaper(store, lesson, store.state.view === "key");
    else Object.assign(actions, playLesson(store, lesson, found));
  }, openShelf);
}

// A draft's own address is of no use to anyone else.
function shareAsStudentLink(store) {
  store.listen(
    store.root,
    "click",
    (event) => {
      const how = event.target.closest("[data-share]")?.dataset.share;
      if (!how) return;
      event.stopPropagation();
      act(store, "share", how === "qr" ? how : "copy");
    },
    { capture: true },
  );
}
