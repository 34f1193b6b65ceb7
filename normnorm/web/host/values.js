// Turns typed and linked text into a control's value, and back.

const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Gives {value}, which is NaN for what is no number, or {whole, decimal} for a mark that could be either.
function readNumber(text, isCount = false) {
  if (/\p{No}/u.test(text)) return { value: NaN }; // Normalised, 10² would read 102.
  let plain = text.normalize("NFKC").trim().replace(/[−–]/g, "-");
  const thousands = plain.match(/^[+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/);
  if (thousands) {
    const bare = plain.replaceAll(thousands[1], "");
    const doubtful = (/^[^,]+,\d{3}$/.test(plain) && thousands[1] === ",") || (isCount && /^\d+\.000$/.test(plain));
    if (doubtful) return { whole: bare, decimal: Number(plain.replace(",", ".")) };
    if (!/^[^.]+\.\d{3}$/.test(plain) || thousands[1] !== ".") plain = bare;
  }
  plain = plain.replace(",", ".");
  return { value: /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN };
}

const allows = (domain, value) =>
  (domain.or_zero && value === 0) ||
  (value >= domain.lo && value <= domain.hi && (!domain.whole || Number.isInteger(value)));

// Each gives {value}, or else what to tell the user.
const readers = {
  number(text, { domain, percent }) {
    const inPercent = percent && /%\s*$/.test(text);
    const read = readNumber(inPercent ? text.replace(/%\s*$/, "") : text, domain.whole);
    if (read.whole) return read;
    const value = inPercent ? Number((read.value / 100).toPrecision(15)) : read.value;
    return allows(domain, value) ? { value } : { allowed: domain.allowed };
  },
  numbers(text, { domains }, words) {
    const value = text.split("_").map((part) => readNumber(part).value);
    const valid = value.length === domains.length && value.every((part, i) => allows(domains[i], part));
    return valid ? { value } : { allowed: fill(words.numbers, { count: domains.length }) };
  },
  toggle: (text, _, words) =>
    /^(1|0|true|false)$/i.test(text) ? { value: /^(1|true)$/i.test(text) } : { allowed: words.toggle },
  choice: (text, { options }, words) =>
    Object.hasOwn(options, text)
      ? { value: text }
      : { allowed: fill(words.choice, { options: Object.keys(options).join(", ") }) },
  words: (text, { longest }, words) =>
    text.length <= longest && !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/u.test(text)
      ? { value: text }
      : { allowed: fill(words.words, { longest }) },
  private: (text) => ({ value: text }),
};

function writeValue(value) {
  if (Array.isArray(value)) return value.map(writeValue).join("_");
  if (typeof value === "number") return String(value).replace("e+", "e");
  return typeof value === "boolean" ? String(Number(value)) : value ?? "";
}

// Gives {value} or {message}. `source` is "typed" or "linked"; `used` is the value that holds if this fails.
function readValue(text, control, words, source, used) {
  if (text.trim() === "" && control.default === null && (source === "linked" || control.blank)) return { value: null };
  // In a query, an unescaped 1e+5 arrives with a space for its plus sign.
  const meant = control.kind === "words" ? text : text.replace(/(?<=\de) (?=\d)/gi, "+");
  const read = readers[control.kind](meant, control, words);
  if ("value" in read) return read;
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  const parts = { ...control, ...read, text: shown, used: writeValue(used) || words.unset };
  parts.kept = writeValue(used) ? fill(words.at, parts) : words.empty;
  return { message: fill(read.whole ? words.ambiguous : words[source], parts) };
}
