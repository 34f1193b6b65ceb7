// What outlasts a tab: a teacher's class, and a phone's answers. Each is forgotten a week after its last change.

import { readStored, withStorage, writeStored } from "../page/browser.js";
import { site } from "../page/site.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

export const recordKey = (kind, code) => `normnorm ${kind} ${site.root} ${code}`;

// Gives whether the browser took it: its storage may be full or blocked. `saved` is when it last did.
export function saveRecord(kind, record) {
  const saved = Date.now();
  const isStored = writeStored("localStorage", recordKey(kind, record.code), { ...record, saved });
  if (isStored) record.saved = saved;
  return isStored;
}

export const eraseRecord = (kind, code) => writeStored("localStorage", recordKey(kind, code), null);

export function recordsOf(kind) {
  const keys = withStorage("localStorage", Object.keys, []).filter((key) => key.startsWith(recordKey(kind, "")));
  const records = keys.map((key) => readStored("localStorage", key)).filter(Boolean);
  const isOld = ({ saved }) => Date.now() - saved > WEEK_MS;
  for (const { code } of records.filter(isOld)) eraseRecord(kind, code);
  return records.filter((record) => !isOld(record));
}

export const findRecord = (kind, code) => recordsOf(kind).find((record) => record.code === code);

// A tab's own copy has all that the tab stored, and also what the browser refused. So the stored record is the newer
// only if another tab has written since. A record that was stored and is now gone has been erased.
export function newerRecord(kind, code, own) {
  const stored = findRecord(kind, code);
  if (own?.code !== code) return stored;
  if (!stored) return own.saved ? undefined : own;
  return stored.saved > own.saved ? stored : own;
}

// Format 1 has no `format`. Its settings held the form's boxes, one question, and serial numbers in `judged`.
export function upgradedClass(record) {
  if (record.format || !record.settings) return record;
  const { name, unit, low, high, sigma, question, judged = [], ...unchanged } = record.settings;
  const settings = {
    ...unchanged,
    quantity: { name: name || record.board.name, unit: unit || record.board.unit, low, high },
    class_sigma: sigma,
    questions: question ? [{ ...question, round: unchanged.predictions_round }] : [],
    judged: record.answers.filter(([serial]) => judged.includes(serial)).map((answer) => answer.slice(1).join(" ")),
  };
  return { ...record, settings };
}
