// Turns a step into the editor's fields, and back.

import { splitAnswer } from "./check.js";
import { LESSON_LIMITS, emptyQuestion } from "./format.js";

const CHOICE_KEYS = Array.from({ length: LESSON_LIMITS.options }, (_, i) => `choice${i}`);

export function fieldsOf({ title, about }, step) {
  const { text, options, right, answer: written, why } = step.question ?? emptyQuestion();
  const [answer, tolerance] = splitAnswer(written);
  const kind = !step.question ? "none" : options.length ? "choice" : "number";
  const choices = Object.fromEntries(CHOICE_KEYS.map((key, i) => [key, options[i] ?? ""]));
  const asked = { kind, prompt: text, ...choices, right: String(right), answer, tolerance, why };
  return { title, about, heading: step.title, words: step.words, ...asked };
}

// `after` is the picture after the answer, which has no field.
export function applyFields(fields, after, lesson, step) {
  const { title, about, heading, words, kind, prompt, right, answer, tolerance, why } = fields;
  const question = { ...emptyQuestion(), text: prompt, why, after };
  if (kind === "number") question.answer = tolerance.trim() ? `${answer} ± ${tolerance}` : answer;
  if (kind === "choice") {
    const filled = CHOICE_KEYS.filter((key) => fields[key].trim());
    question.options = (filled.length < 2 ? [...filled, "", ""].slice(0, 2) : filled).map((key) => fields[key] ?? "");
    question.right = filled.indexOf(CHOICE_KEYS[right]);
  }
  Object.assign(lesson, { title, about });
  Object.assign(step, { title: heading, words, question: kind === "none" ? null : question });
}

// A live value goes where the writer was last typing.
export function bindInserts(store) {
  const [form] = store.all(".lesson-form");
  const [menu, words] = [".inserts", "textarea"].map((part) => form.querySelector(part));
  let latest = words;
  form.addEventListener(
    "focusin",
    ({ target }) => target.matches("textarea, .choice [type=text]") && (latest = target),
  );
  menu.addEventListener("change", () => {
    const box = latest.offsetParent ? latest : words;
    box.setRangeText(`{{${menu.value}}}`, box.selectionStart, box.selectionEnd, "end");
    menu.value = "";
    box.dispatchEvent(new Event("input"));
    box.focus();
  });
}
