// Reads a number from text. tests/data/number_cases.json holds this and the Python readers to the same results.

// The value under one decimal mark, or NaN. The other mark, a space or an apostrophe may group the thousands.
function withMark(mark, other) {
  const whole = `[1-9]\\d{0,2}(?:(?:[${other}]\\d{3})+|(?:[ '’]\\d{3})+)|\\d+`;
  const pattern = new RegExp(`^[+-]?(?:(?:${whole})(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`, "i");
  return (text) =>
    pattern.test(text) ? Number(text.replaceAll(other, "").replace(/[ '’]/g, "").replace(",", ".")) : NaN;
}
const [withPoint, withComma] = [withMark(".", ","), withMark(",", ".")];

// Gives {value}, which is NaN for what is no number, or {whole, decimal} for a mark that could be either.
export function readNumber(text, isCount = false) {
  if (/\p{No}/u.test(text)) return { value: NaN }; // Normalised, 10² would read 102.
  const plain = text.normalize("NFKC").trim().replace(/[−–]/g, "-");
  const [point, comma] = [withPoint(plain), withComma(plain)];
  // 1,234 is doubtful unless it counts something, and 1.000 only if it does.
  if (Math.abs(point - comma) > 0 && (isCount ? plain.endsWith(".000") : plain.includes(","))) {
    return { whole: plain.replace(/[.,]/, ""), decimal: isCount ? point : comma };
  }
  return { value: Number.isNaN(point) ? comma : point };
}

export const allows = (domain, value) =>
  (domain.or_zero && value === 0) ||
  (value >= domain.lo && value <= domain.hi && (!domain.whole || Number.isInteger(value)));

// The value of a number control: {value}, or else what is allowed, and the number `given`, which may be NaN.
export function readNumeric(text, { domain, percent }, _, source) {
  const [above, below = "1", ...more] = text.replace(percent ? /%\s*$/ : /$/, "").split("/");
  const reads = [readNumber(above, domain.whole), readNumber(below)];
  const doubt = reads.find((read) => read.whole);
  if (doubt) return doubt;
  let value = more.length ? NaN : reads[0].value / reads[1].value;
  if (percent && (text.includes("%") || (source === "typed" && value > 1)))
    value = Number((value / 100).toPrecision(15));
  return allows(domain, value) ? { value } : { allowed: domain.allowed, given: value };
}
