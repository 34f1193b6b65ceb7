// Reads words from a box or a link, and fills in messages.

export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

export const readWords = (text, { longest, multiline }, words) =>
  text.length <= longest &&
  !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF]/u.test(multiline ? text.replace(/[\n\t]/g, "") : text)
    ? { value: text }
    : { allowed: fill(multiline ? words.lines : words.words, { longest }) };
