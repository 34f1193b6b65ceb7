// What a lesson must have before a student gets it.

import { LESSON_LIMITS, LessonError, attempt, checkLessonLength, nameOfStep, parseLesson } from "./format.js";
import { parseInline, parseWords, valuesIn } from "./markdown.js";
import { readNumber } from "../reading/numbers.js";

const PLUS_OR_MINUS = /±|\+\/?[-−]|within/i;

export function splitAnswer(text) {
  const [answer, ...tolerance] = text.split(PLUS_OR_MINUS);
  return [answer.trim(), tolerance.join("±").trim()];
}

// With no tolerance, whatever rounds to the answer as it is written is right.
export function readAnswer(text) {
  const [written, margin] = splitAnswer(text);
  const [answer, tolerance] = [written, margin || "0"].map((part) => {
    const { value, whole, decimal } = readNumber(part);
    if (whole) throw new LessonError(`“${part}” could be ${whole} or ${decimal}. Write one of those.`);
    if (Number.isFinite(value)) return value;
    throw new LessonError(part ? `“${part.slice(0, 40)}” is not a number.` : "its question has no answer.");
  });
  if (tolerance < 0) throw new LessonError("the allowed error of its answer is negative.");
  const [, decimals = "", power = 0] = written.match(/(?:[.,](\d*))?(?:e([+-]?\d+))?$/i);
  return { answer, tolerance: margin ? tolerance : 10 ** (power - decimals.length) / 2 };
}

function checkQuestion({ text, options, right, answer }) {
  if (!text.trim()) throw new LessonError("its question is empty.");
  if (!options.length) return readAnswer(answer);
  if (options.length < 2) throw new LessonError("its question needs at least two choices.");
  if (options.some((option) => !option.trim())) throw new LessonError("one of its choices is empty.");
  if (right < 0) throw new LessonError("no choice is marked as the right one.");
}

function checkStep({ page, query, words, question }, offers) {
  if (page && !offers.has(page))
    throw new LessonError(`its picture is from “${page.slice(0, 40)}”, but no page with pictures has that name.`);
  const { text = "", why = "", options = [] } = question ?? {};
  const quoted = valuesIn([...[words, text, why].flatMap(parseWords), ...options.flatMap(parseInline)]);
  const named = quoted.map((value) => value.split(":")[0]);
  const offer = page ? offers.get(page) : { names: [] };
  const fault = page && offer && (offer.faultIn(query) || offer.faultIn(question?.after ?? ""));
  if (fault) throw new LessonError(fault);
  const unknown = offer && named.find((name) => !offer.names.includes(name));
  if (unknown)
    throw new LessonError(
      page ? `its picture has no value {{${unknown}}}.` : `it uses {{${unknown}}}, but it has no picture.`,
    );
  if (question) checkQuestion(question);
}

// The message of the LessonError that `check` throws, or "".
export const problemOf = (check) =>
  attempt(
    () => void check(),
    (message) => message,
  ) ?? "";

// `offers` maps each page that can be a picture to its `offerOf`, or to null until it has loaded.
export function stepProblem(step, index, offers) {
  const problem = problemOf(() => checkStep(step, offers));
  return problem && `${nameOfStep(step, index)}: ${problem}`;
}

// A file or a link's text, which may be unfinished but is within the limits.
export function readLesson(text) {
  checkLessonLength(text.length);
  const lesson = parseLesson(text);
  const [count, most] = [lesson.steps.length, LESSON_LIMITS.steps];
  if (count > most) throw new LessonError(`This lesson has ${count} steps, but the limit is ${most}.`);
  return lesson;
}

export function readFinishedLesson(text, offers) {
  const lesson = readLesson(text);
  if (!lesson.steps.length) throw new LessonError("This lesson has no steps. A step begins with “## Its title”.");
  const problem = lesson.steps.map((step, index) => stepProblem(step, index, offers)).find(Boolean);
  if (problem) throw new LessonError(problem);
  return lesson;
}
