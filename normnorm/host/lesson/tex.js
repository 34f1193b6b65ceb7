// Rewrites a formula of lesson format 1 as standard TeX.
//
// The format reads some things as a newcomer means them: `*` is ×, `~` is ∼, `%` is itself, a \left needs no \right, and
// a whole number or a command can be an argument with no braces, as in `x^10` and `\sigma_\bar y`. A second
// script of one kind follows the first, as in `x^2'`.

const TOKEN =
  /\\(?:text\w*|mathrm|mathbf|mathcal|operatorname) ?\{[^{}]*\}|\\(?:begin|end)\{\w+\*\}|\\(?:operatorname|tag)\*|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|'+|[²³¹⁰-ⁿ]+|[₀-ₜᵢⱼ]+|.\p{M}*/gsu;
const SIGNS = { "*": "\\times ", "~": "\\sim ", "%": "\\%", "#": "\\#", "&": "\\&" };
const FRACTION = /^\\[dt]?frac$/;
const TAKES_ONE = /^(?:[_^]|\\(?:sqrt|bar|overline|hat|widehat|tilde))$/;
const OPERATOR = /^\\(?:exp|log|ln|min|max|Pr|sum|prod|int|q?quad)$/;
const SCRIPTS = [/^[\^'²³¹⁰-ⁿ]/, /^[_₀-ₜᵢⱼ]/];
const SIZED = /\\(left|right)(?![a-zA-Z])\s*\.?/g;
const NO_BRACKET = /\\(?:left|right)(?![a-zA-Z])\s*[^\s()[\]|.<>/\\]/;
const SCRIPT_STAR = /\^\s*(?:\*|\{\*\})/g;

function withoutUnpairedSizes(source) {
  let open = 0;
  for (const [, side] of source.matchAll(SIZED)) if ((open += side === "left" ? 1 : -1) < 0) break;
  return open || NO_BRACKET.test(source) ? source.replace(SIZED, "{}") : source;
}

function standardWords(token) {
  if (token.startsWith("\\text")) return token.replace(/(?<!\\)[%#&_^~]/g, (sign) => `\\char${sign.charCodeAt(0)}{}`);
  return token.replace(/(?<!\\)[%#&]/g, "\\$&").replace(/(?<=\{.*\p{L}) (?=\p{L})/gu, "\\ ");
}

export function standardTex(source) {
  const tokens = (withoutUnpairedSizes(source).replace(SCRIPT_STAR, "^\\ast ").match(TOKEN) ?? []).reverse();
  const next = () => tokens.findLast((token) => token.trim());

  function row(closing) {
    let text = "";
    for (let onBase = []; tokens.length && tokens.at(-1) !== closing;) {
      const script = SCRIPTS.find((kind) => kind.test(tokens.at(-1)));
      if (onBase.includes(script)) text += "{}";
      if (tokens.at(-1).trim()) onBase = script ? [...onBase, script] : [];
      text += item();
    }
    return text + (tokens.pop() ?? "");
  }

  function argument({ splitsPair = false } = {}) {
    while (tokens.length && !tokens.at(-1).trim()) tokens.pop();
    if ([undefined, "}"].includes(next())) return "";
    if (splitsPair && /^\d\d$/.test(next())) tokens.push(...[...tokens.pop()].reverse()); // \frac12 is a half.
    const text = item();
    const mayTakeGroup = /^\\[a-zA-Z]+$/.test(text) && !OPERATOR.test(text) && next() === "{";
    return text.startsWith("{") || mayTakeGroup ? text : `{${text}}`;
  }

  function item() {
    const token = tokens.pop();
    if (token === "{") return token + row("}");
    if (token === "\\left") return token + row("\\right") + (tokens.length ? item() : "");
    if (token === "\\sqrt" && next() === "[") return token + row("]") + argument();
    if (FRACTION.test(token)) return token + argument({ splitsPair: true }) + argument({ splitsPair: true });
    if (TAKES_ONE.test(token)) return token + argument();
    if (/^\\[a-z]+ ?\{/.test(token)) return standardWords(token);
    return token === "&" && source.includes("\\begin") ? token : (SIGNS[token] ?? token);
  }

  return row();
}
