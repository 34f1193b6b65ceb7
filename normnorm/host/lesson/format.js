// A lesson as a text file: its one parser and its one writer. docs/lessons.md describes the format.
//
// A lesson is {title, about, steps}, and a step is {title, page, query, words, question}.
// A question is null or {text, options, right, answer, why, after}. With no options it asks for a number.

export const LESSON_VERSION = 1;
export const LESSON_LIMITS = { characters: 200_000, steps: 100, options: 6 };

// A fault in a lesson, with a message for its reader.
export class LessonError extends Error {}

// Returns the result of `work`, or `refuse(message)` if it throws a LessonError. `work` may be async.
export function attempt(work, refuse) {
  const caught = (error) => {
    if (!(error instanceof LessonError)) throw error;
    return refuse(error.message);
  };
  try {
    const result = work();
    return result instanceof Promise ? result.catch(caught) : result;
  } catch (error) {
    return caught(error);
  }
}

const FIRST_LINE = /^normnorm\s+lesson\s+(\d+)$/i;
const HEADING_LINE = /^(##?)(?:\s+(.*))?$/;
const LABELLED_LINE = /^(picture after|picture|show|question|answer|explanation)\s*:\s*(.*)$/i;
const OPTION_LINE = /^[-*–]\s*\[([ x]?)\]\s*(.*)$/i;
const KEYS_OF_THE_WINDOW = ["present", "embed", "theme"];

export const emptyLesson = () => ({ title: "", about: "", steps: [] });
export const emptyStep = () => ({ title: "", page: "", query: "", words: "", question: null });
export const emptyQuestion = () => ({ text: "", options: [], right: -1, answer: "", why: "", after: "" });
export const nameOfStep = ({ title }, index) => `Step ${index + 1}${title && ` (“${title.slice(0, 60)}”)`}`;

export function checkLessonVersion(version) {
  if (Number(version) === LESSON_VERSION) return;
  throw new LessonError(
    `This lesson is in format ${version}, but this version of normnorm reads format ${LESSON_VERSION}. It needs a newer normnorm.`,
  );
}

export function checkLessonLength(characters) {
  if (characters <= LESSON_LIMITS.characters) return;
  const most = LESSON_LIMITS.characters.toLocaleString("en");
  throw new LessonError(`This lesson is too long: the limit is ${most} characters. Split it in two.`);
}

// Escapes only what a query must, so that a person can read it: `unit=°F`, not `unit=%C2%B0F`.
export function readableQuery(query) {
  const escape = (text) => text.replace(/[%&=+#]|[^\S ]/g, encodeURIComponent).replaceAll(" ", "+");
  const kept = new Map([...new URLSearchParams(query)].filter(([key]) => !KEYS_OF_THE_WINDOW.includes(key)));
  const showLast = [...kept].sort(([a], [b]) => (a === "show") - (b === "show"));
  return showLast.map((pair) => pair.map(escape).join("=")).join("&");
}

export const withParts = (query, parts) => readableQuery(`${query}&show=${encodeURIComponent(parts.join(","))}`);

// Only a link's page and query count, so nothing is ever fetched from its host.
function pictureOfLink(link) {
  const [address, ...query] = link.trim().split("#")[0].split("?");
  const page = address
    .replace(/^\w+:\/\/[^/]*/, "")
    .split("/")
    .at(-1)
    .replace(/\.html$/, "");
  return { page: ["", "index"].includes(page) ? "explore" : page, query: readableQuery(query.join("?")) };
}

// Reads the structure. A draft may still be unfinished: check.js says what it lacks.
export function parseLesson(text) {
  const lines = text.trim().split(/\r\n?|\n/);
  const version = lines.shift().trim().match(FIRST_LINE)?.[1];
  if (!version) {
    throw new LessonError(`This is not a lesson: its first line must be “normnorm lesson ${LESSON_VERSION}”.`);
  }
  checkLessonVersion(version);
  const sections = [{ title: "", lines: [] }];
  for (const line of lines) {
    const [, marks, title = ""] = line.trim().match(HEADING_LINE) ?? [];
    if (marks === "##") sections.push({ title, lines: [] });
    else if (marks && sections.length === 1 && !sections[0].title) sections[0].title = title;
    else sections.at(-1).lines.push(line.trimEnd());
  }
  const [head, ...steps] = sections;
  const stray = head.lines.find((line) => LABELLED_LINE.test(line.trim()));
  if (stray) throw new LessonError(`“${stray.slice(0, 40)}” comes before any step. Begin a step with “## Its title”.`);
  return { title: head.title, about: joinProse(head.lines), steps: steps.map(parseStep) };
}

function parseStep({ title, lines }, index) {
  const refuse = (cause) => {
    throw new LessonError(`${nameOfStep({ title }, index)} ${cause}`);
  };
  const fields = { words: [] };
  const options = [];
  let prose = fields.words;
  for (const line of lines) {
    const [, label, rest] = line.trim().match(LABELLED_LINE) ?? [];
    const [, mark, option] = line.trim().match(OPTION_LINE) ?? [];
    const field = label?.toLowerCase();
    if (field in fields) refuse(`has “${label}:” twice. A new step begins with “## Its title”.`);
    if (field) fields[field] = [rest];
    else if (option === undefined) prose.push(line);
    else options.push({ option, isRight: /x/i.test(mark) });
    if (field === "question" || field === "explanation") prose = fields[field];
  }

  const step = { ...emptyStep(), title, words: joinProse(fields.words) };
  if (fields.picture?.[0]) Object.assign(step, pictureOfLink(fields.picture[0]));
  if (fields.show) {
    if (!step.page) refuse("has “Show:” but no “Picture:”.");
    step.query = withParts(step.query, fields.show[0].split(/[\s,]+/).filter(Boolean));
  }
  if (!fields.question) {
    const answered = options.length || fields.answer || fields.explanation || fields["picture after"];
    return answered ? refuse("has an answer or an explanation, but no “Question:”.") : step;
  }
  if (options.length && fields.answer) refuse("has both choices and “Answer:”. Mark the right choice with [x].");
  if (options.filter(({ isRight }) => isRight).length > 1) refuse("has more than one choice marked [x].");
  if (options.length > LESSON_LIMITS.options) refuse(`has more than ${LESSON_LIMITS.options} choices.`);
  step.question = {
    text: joinProse(fields.question),
    options: options.map(({ option }) => option),
    right: options.findIndex(({ isRight }) => isRight),
    answer: fields.answer?.[0] ?? "",
    why: joinProse(fields.explanation ?? []),
    after: readableQuery(fields["picture after"]?.[0].replace(/^[^=?]*\?/, "") ?? ""),
  };
  return step;
}

// A backslash keeps a line of words from being read as structure.
function looksLikeStructure(line) {
  const bare = line.replace(/^[\s\\]+/, "").trim();
  return [HEADING_LINE, LABELLED_LINE, OPTION_LINE].some((pattern) => pattern.test(bare));
}

function joinProse(lines) {
  return lines
    .map((line) => (looksLikeStructure(line) ? line.replace(/^\\/, "") : line))
    .join("\n")
    .trim();
}

function writeProse(text) {
  return text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => (looksLikeStructure(line) ? `\\${line}` : line))
    .join("\n");
}

const oneLine = (text) => text.replace(/\s+/g, " ").trim();

function writePicture({ page, query }) {
  const values = new URLSearchParams(query);
  const parts = values.get("show");
  values.delete("show");
  const link = [page, readableQuery(values)].filter(Boolean).join("?");
  return `Picture: ${link}${parts ? `\nShow: ${oneLine(parts).replaceAll(",", ", ")}` : ""}`;
}

function writeQuestion({ text, options, right, answer, why, after }) {
  const lines = [
    `Question: ${writeProse(text)}`,
    ...options.map((option, i) => `- [${i === right ? "x" : " "}] ${oneLine(option)}`),
    !options.length && `Answer: ${oneLine(answer)}`,
    after && `Picture after: ${readableQuery(after)}`,
    why.trim() && `Explanation: ${writeProse(why)}`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function writeLesson({ title, about, steps }) {
  const blocks = [`normnorm lesson ${LESSON_VERSION}`, `# ${oneLine(title)}`, writeProse(about)];
  for (const step of steps) {
    blocks.push(`## ${oneLine(step.title)}`, step.page && writePicture(step), writeProse(step.words));
    blocks.push(step.question && writeQuestion(step.question));
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
