// Plays a lesson, and keeps the student's place and answers.

import { askTheClass, runningClass } from "../class/teacher.js";
import { shownStep } from "./library.js";
import { Progress } from "./progress.js";
import { onReset, queryOf, quotedValue, stageOf } from "./stage.js";
import { withValues, wordsAsText } from "./words.js";
import { addressWith } from "../state/memory.js";
import { go } from "../page/navigation.js";
import { prefersStill } from "../page/motion.js";
import { watch } from "../state/store.js";

const SWIPE_PIXELS = 70;
const MOST_PINNED = 0.58; // Of the screen's height.
const SETTLED_MS = 500; // By then the curves have stopped gliding.

// Gives the actions of its buttons.
export function playLesson(store, { steps }, found) {
  const [[view], [words]] = [store.all(".lesson-step"), store.all(".lesson-words")];
  const stage = stageOf(store, view);
  const progress = new Progress(steps, found);
  let place = null; // This tab's own step.
  const now = () => steps[place - 1];
  const isAnswered = () => store.state.chosen !== "" || store.state.given !== null;
  let shown = { step: null, answered: false };

  const turnTo = (step) => {
    place = Math.min(Math.max(step, 1), steps.length);
    progress.turnTo(place);
    words.querySelector("[data-commits] input").value = "";
    store.update({ step: place, current: shownStep(now()), ...progress.answerTo(place) });
  };
  const prepareAfter = (step) => {
    const next = steps[step];
    if (next && step === place && !store.signal.aborted) stage.prepare(next.page, queryOf(next, false));
  };
  store.update({ screen: "play", has_class: Boolean(runningClass()) });
  turnTo(store.state.step ?? progress.step);
  watch(
    store,
    () => store.state.step,
    (step) => step !== place && turnTo(step),
  );
  progress.onChange(store, () => store.update(progress.answerTo(place)));
  onReset(store, () => stage.showStep(now(), isAnswered()));

  // At rest, the step's words are in the page, ready for their values.
  store.on("rest", () => {
    const { step, chosen, given } = store.state;
    progress.commit(step, { chosen, given });
    const before = shown;
    shown = { step, answered: isAnswered() };
    if (step === before.step && shown.answered === before.answered) return;
    stage.showStep(now(), shown.answered);
    if (step !== before.step) {
      for (const scrolled of [window, words]) scrolled.scrollTo(0, 0);
      // The next Tab then reaches the question. A lesson in a frame does not take the focus from the page around it.
      if (window === top || document.hasFocus()) words.focus({ preventScroll: true });
      store.update({}); // A choice that was only just added to the page shows as chosen on the next draw.
      setTimeout(prepareAfter, SETTLED_MS, step);
    } else if (shown.answered) {
      words
        .querySelector(".verdict")
        .scrollIntoView({ block: "nearest", behavior: prefersStill() ? "auto" : "smooth" });
    }
  });
  store.update({});
  pinIfSmall(store, stage.element);
  bindSwipes(store, words, (way) => turnTo(place + way));

  return {
    restart() {
      progress.restart();
      shown.step = null;
      turnTo(1);
    },
    leave: () => go(addressWith(now().page, Object.fromEntries(stage.picture.query()))),
    async ask() {
      const { title, words, page, question, answer = question.right, tolerance = 0 } = shownStep(now());
      const fixed = (text) => withValues(text, (value) => quotedValue(stage.picture.store, value));
      stage.show(page, queryOf(now(), false), { glides: false });
      await stage.answered();
      const picture = page && { page, before: queryOf(now(), false), after: queryOf(now(), true) };
      const written = { premise: fixed(words), prompt: fixed(question.text), choices: question.options.map(fixed) };
      stage.element.style.visibility = "hidden"; // The class must not glimpse the answer on the projector.
      stage.show(page, queryOf(now(), true), { glides: false });
      await stage.answered();
      if (store.signal.aborted) return;
      written.explanation = fixed(question.why);
      // `written` is for `showWords`. The plain text is for the CSV file, and for a phone that is still loading.
      const [premise, prompt, explanation] = [written.premise, written.prompt, written.explanation].map(wordsAsText);
      askTheClass({
        picture,
        title,
        premise,
        prompt,
        choices: written.choices.map(wordsAsText),
        answer,
        tolerance,
        explanation,
        written,
      });
    },
  };
}

// On a phone the picture stays in view while the words scroll beneath it, if that leaves them room.
function pinIfSmall(store, picture) {
  const sizes = new ResizeObserver(() =>
    picture.classList.toggle("pinned", picture.offsetHeight < MOST_PINNED * innerHeight),
  );
  sizes.observe(picture);
  store.signal.addEventListener("abort", () => sizes.disconnect());
}

// On the words alone, since in the picture a finger drags the curves.
function bindSwipes(store, words, turn) {
  let start = null;
  store.listen(
    words,
    "touchstart",
    ({ touches, target }) => {
      const wide = target.closest(".displayed, .scroll, pre");
      const scrollsItself = target.closest("input") || wide?.scrollWidth > wide?.clientWidth;
      start = touches.length === 1 && !scrollsItself ? touches[0] : null;
    },
    { passive: true },
  );
  store.listen(words, "touchend", ({ changedTouches: [end] }) => {
    if (!start || visualViewport.scale > 1) return;
    const [across, down] = [start.clientX - end.clientX, start.clientY - end.clientY];
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) turn(Math.sign(across));
  });
}
