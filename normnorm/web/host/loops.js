// Arrays for Vega's expression language, which has no loops. Python writes every loop's body.

const loopCode = vega.codegenExpression({ globalvar: (name) => name });
const loopFunctions = {};
const compiledLoops = { fold: new Map(), scan: new Map(), sift: new Map() };

function compileLoop(kind, text, scope) {
  const [, carried, index, body] = text.match(/^(\w+) (\w+) (.*)$/s);
  for (const [name] of body.matchAll(/\w+(?=\()/g)) {
    if (name in loopCode.functions || !vega.expressionFunction(name)) continue;
    loopFunctions[name] = vega.expressionFunction(name);
    loopCode.functions[name] = `this.${name}`;
  }
  const step = `${carried} = ${loopCode(vega.parseExpression(body)).code}`;
  const loop = `for (let ${index} = 0; ${index} < $count; ${index}++)`;
  const code = {
    fold: `${loop} ${step}; return ${carried};`,
    scan: `const $all = []; ${loop} $all.push(${step}); return $all;`,
    sift: `const $all = []; ${loop} if (${step}) $all.push(${index}); return $all;`,
  }[kind];
  return new Function("$count", carried, `{${Object.keys(scope)}}`, code);
}

for (const [kind, compiled] of Object.entries(compiledLoops)) {
  vega.expressionFunction(kind, function (count, start, text, scope) {
    if (!compiled.has(text)) compiled.set(text, compileLoop(kind, text, scope));
    loopFunctions.context = this.context; // Where `format` finds its locale.
    return compiled.get(text).call(loopFunctions, count, start, scope);
  });
}

for (const name of ["expm1", "sinh", "asinh"]) vega.expressionFunction(name, Math[name]);

// The indices that would sort an array.
vega.expressionFunction("order", (values) => values.map((_, i) => i).sort((a, b) => values[a] - values[b]));

// The sum of the weights that fall in each of `count` numbered slots.
vega.expressionFunction("tally", (count, slots, weights) => {
  const sums = new Array(count).fill(0);
  for (let i = 0; i < slots.length; i++) {
    if (slots[i] >= 0 && slots[i] < count) sums[slots[i]] += weights ? weights[i] : 1;
  }
  return sums;
});

// A hash of three whole numbers into (0, 1). The same arguments give the same value in every browser.
vega.expressionFunction("noise", (seed, stream, index) => {
  const stir = (x) => {
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return x ^ (x >>> 16);
  };
  return ((stir(stir(stir(seed + 0x9e3779b9) + stream) ^ stir(index + 0x7f4a7c15)) >>> 0) + 0.5) / 2 ** 32;
});
