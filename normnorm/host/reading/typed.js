// A typed number may carry the problem's own unit. For any other text that is no number, this finds what is wrong.

import { readNumeric } from "./numbers.js";

const WITH_UNIT = /^(\p{Sc}?)\s*([+−–-]?[\d.,/'’ ]*\d(?:e[+−–-]?\d+)?)\s*([\p{L}\p{Sc}°˚%′″].*)?$/iu;
const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d))?(?!\d)/;
const LONGEST = 200;

// So that 98.6F and 98.6 ° f both match °F.
const plain = (unit) =>
  unit
    .replace(/[°º˚\s]/g, "")
    .normalize("NFKC")
    .toLowerCase();

// Gives what `readNumeric` does, or else the `cause`, which names a message, with the values for that message.
export function readTyped(text, control) {
  const { domain, percent, unit = "" } = control;
  const read = (part) => readNumeric(part, control, null, "typed");
  const isNumber = (part) => !Number.isNaN(read(part).given);
  const typed = text.trim();
  if (!typed) return { cause: "blank", allowed: domain.allowed };
  if (isNumber(typed)) return read(typed);

  const [, whole, minutes, seconds = 0] = typed.match(CLOCK) ?? [];
  if (whole) return { cause: "clock", decimal: Number((Number(whole) + minutes / 60 + seconds / 3600).toFixed(3)) };
  const [, before, number, after = ""] = typed.slice(0, LONGEST).match(WITH_UNIT) ?? [];
  const example = percent ? "0.95 or 95%" : domain.whole ? "12" : "12.5";
  if (!number || !isNumber(number)) return { cause: "not_number", example };
  const extra = before + after;
  const hasUnit = unit.trim() !== "" && !domain.whole && !percent; // A count or a probability has none.
  if (hasUnit && plain(extra) === plain(unit)) return read(number);
  return /\d/.test(extra) ? { cause: "not_number", example } : { cause: hasUnit ? "other_unit" : "no_unit", extra };
}
