// What a page gets back after a visit to another. It is in memory alone, so a reload forgets it.

const keptByPage = new Map();

function bindKeeping(store) {
  const { path, kept: keys } = store.panel;
  const { files = new Map(), kept = {}, texts = [] } = keptByPage.get(path) ?? {};
  const boxes = [...store.all("textarea")];
  texts.forEach((text, i) => (boxes[i].value = text));
  store.signal.addEventListener("abort", () => {
    const kept = Object.fromEntries(keys.map((key) => [key, store.state[key]]));
    keptByPage.set(path, { files, kept, texts: boxes.map((box) => box.value) });
  });
  return { files, kept };
}
