// What outlasts a tab: a teacher's class, and a phone's answers. Each is forgotten a week after its last change.

import { readStored, withStorage, writeStored } from "./browser.js";
import { site } from "./site.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

export const recordKey = (kind, code) => `normnorm ${kind} ${site.root} ${code}`;

// Some browsers refuse storage, and then a record lasts as long as its page.
export const saveRecord = (kind, record) =>
  writeStored("localStorage", recordKey(kind, record.code), { ...record, saved: Date.now() });

export const eraseRecord = (kind, code) => writeStored("localStorage", recordKey(kind, code), null);

export function recordsOf(kind) {
  const keys = withStorage("localStorage", Object.keys, []).filter((key) => key.startsWith(recordKey(kind, "")));
  const records = keys.map((key) => readStored("localStorage", key)).filter(Boolean);
  const isOld = ({ saved }) => Date.now() - saved > WEEK_MS;
  for (const { code } of records.filter(isOld)) eraseRecord(kind, code);
  return records.filter((record) => !isOld(record));
}

export const findRecord = (kind, code) => recordsOf(kind).find((record) => record.code === code);
