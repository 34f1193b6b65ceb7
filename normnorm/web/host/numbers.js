// Reads a number from text.

// Gives {value}, which is NaN for what is no number, or {whole, decimal} for a mark that could be either.
export function readNumber(text, isCount = false) {
  if (/\p{No}/u.test(text)) return { value: NaN }; // Normalised, 10² would read 102.
  let plain = text.normalize("NFKC").trim().replace(/[−–]/g, "-");
  const thousands = plain.match(/^[+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/);
  if (thousands) {
    const [, mark] = thousands;
    const bare = plain.replaceAll(mark, "");
    const couldBeDecimal = /^[^,.]+[,.]\d{3}$/.test(plain) && /[,.]/.test(mark);
    const doubtful = isCount ? /^\d+\.000$/.test(plain) : couldBeDecimal && mark === ",";
    if (doubtful) return { whole: bare, decimal: Number(plain.replace(",", ".")) };
    if (!couldBeDecimal || mark === ",") plain = bare;
  }
  plain = plain.replace(",", ".");
  return { value: /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN };
}

export const allows = (domain, value) =>
  (domain.or_zero && value === 0) ||
  (value >= domain.lo && value <= domain.hi && (!domain.whole || Number.isInteger(value)));

// The value of a number control: {value}, or else what to tell the user.
export function readNumeric(text, { domain, percent }, _, source) {
  const [above, below = "1", ...more] = text.replace(percent ? /%\s*$/ : /$/, "").split("/");
  const reads = [readNumber(above, domain.whole), readNumber(below)];
  const doubt = reads.find((read) => read.whole);
  if (doubt) return doubt;
  let value = more.length ? NaN : reads[0].value / reads[1].value;
  if (percent && (text.includes("%") || (source === "typed" && value > 1))) value = Number((value / 100).toPrecision(15));
  return allows(domain, value) ? { value } : { allowed: domain.allowed };
}
