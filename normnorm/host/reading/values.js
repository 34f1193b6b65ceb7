// Turns typed and linked text into a control's value, and back.

import { readNumeric } from "./numbers.js";
import { readRows } from "./rows.js";
import { readTyped } from "./typed.js";
import { fill, readWords, shortened } from "./text.js";

// Each gives {value}, or else what to tell the user.
const readers = {
  number: readNumeric,
  numbers(text, { domains }, words) {
    const value = text.split("_").map((part, i) => readNumeric(part, { domain: domains[i] ?? {} }).value);
    const valid = value.length === domains.length && value.every((part) => part !== undefined);
    return valid ? { value } : { allowed: fill(words.numbers, { count: domains.length }) };
  },
  toggle: (text, _, words) =>
    /^(1|0|true|false)$/i.test(text) ? { value: /^(1|true)$/i.test(text) } : { allowed: words.toggle },
  choice: (text, { options }, words) =>
    options.includes(text) ? { value: text } : { allowed: fill(words.choice, { options: options.join(", ") }) },
  words: readWords,
  rows: readRows,
  private: (text) => ({ value: text }),
};

export function writeValue(value) {
  if (Array.isArray(value?.[0])) return value.map((row) => row.map(writeValue).join("\t")).join("\n");
  if (Array.isArray(value)) return value.map(writeValue).join("_");
  if (typeof value === "number") return String(value).replace("e+", "e");
  return typeof value === "boolean" ? String(Number(value)) : (value ?? "");
}

// Gives {value} or {message}. `source` is "typed" or "linked"; `used` is the value that holds if this fails.
export function readValue(text, control, words, source, used) {
  if (text.trim() === "" && control.optional && (source === "linked" || control.blank)) return { value: null };
  // In a query, an unescaped 1e+5 arrives with a space for its plus sign.
  const meant = control.type.startsWith("number") ? text.replace(/(\de) (?=\d)/gi, "$1+") : text;
  const reader = control.type === "number" && source === "typed" ? readTyped : readers[control.type];
  const read = reader(meant, control, words, source);
  if ("value" in read || read.message) return read;
  const parts = { ...control, ...read, text: shortened(text), used: writeValue(used) || words.unset };
  parts.kept = writeValue(used) ? fill(words.at, parts) : words.empty;
  return { message: fill(read.whole ? words.ambiguous : words[read.cause ?? source], parts) };
}

export const linkedControls = (panel) => Object.values(panel.controls).filter((control) => control.linked);
export const defaultsOf = (controls) => Object.fromEntries(controls.map((control) => [control.key, control.default]));

// The values of a link's query, over those in `start`, and what to say of any that cannot be used.
export function readQuery(panel, search, start = defaultsOf(linkedControls(panel))) {
  const query = new URLSearchParams(search);
  const values = { ...start };
  const messages = [];
  const given = linkedControls(panel).filter(({ key }) => query.has(key));
  // An example supplies the values that the link leaves out.
  for (const { key, sets } of given) Object.assign(values, sets?.[query.get(key)]);
  for (const control of given) {
    const read = readValue(
      query.get(control.key),
      control,
      panel.words,
      "linked",
      values[control.key] ?? control.default,
    );
    if (read.message) messages.push(read.message);
    else values[control.key] = read.value;
  }
  return { values, messages };
}

export const textsOf = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, writeValue(value)]));
export const toQuery = (values) => new URLSearchParams(textsOf(values));
