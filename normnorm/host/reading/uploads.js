// A chosen file or pasted text. The tab holds it, and sends it in pieces whenever the server asks for it.

import { fromBase64, onFileChosen, pause, randomName } from "../page/browser.js";
import { readList } from "./lists.js";
import { attributeBinders } from "../page/markup.js";
import { addressFor, keep, recall } from "../state/memory.js";
import { go } from "../page/navigation.js";
import { RETRY_MS, files, post } from "../page/requests.js";
import { site } from "../page/site.js";
import { watcher } from "../state/store.js";
import { fill } from "./text.js";

const PIECE_BYTES = 128 * 1024;
const LONGEST_IN_A_BOX = 20_000; // A browser takes seconds to lay out much more.
const LARGEST_STORED = 1_000_000; // A larger file survives a reload only while the server holds it.

const held = new Map();
const loaderOf = (store) => store.all("[data-loader]")[0];
const settingsOf = (store) => store.read(Number(loaderOf(store).dataset.loader));

// Besides the new file, only the one on show is still needed.
function hold(id, blob, shownId) {
  for (const other of held.keys()) if (other !== shownId) held.delete(other);
  held.set(id, blob);
  const stored = { [shownId]: recall("files")[shownId] };
  keep("files", stored);
  if (blob.size > LARGEST_STORED) return;
  const reader = Object.assign(new FileReader(), {
    onload: () => keep("files", { ...stored, [id]: reader.result.split(",")[1] }),
  });
  reader.readAsDataURL(blob);
}

function fileOf(id) {
  const stored = recall("files")[id];
  return held.get(id) ?? (stored === undefined ? null : new Blob([fromBase64(stored)]));
}

// `content` is a File, or text.
async function load(store, title, content) {
  const { bytes, list: rules, words, held: shown } = settingsOf(store);
  const typed = typeof content === "string";
  const id = randomName();
  const choices = { source: "own", title, typed, file: { $file: id } };
  if (typed && !content.trim()) return store.alert(words.empty);
  if (store.state.server === "none") {
    const list = readList(typed ? content : await content.slice(0, bytes).text(), rules);
    if (list.problem) return store.alert(fill(words[list.problem], list));
    const { values, missing, name = "Value", unit } = list;
    return store.change({
      brought: { choices, sample: { values, missing, name, notes: unit && fill(words.left_off, list) } },
    });
  }
  const blob = typed ? new Blob([content]) : content;
  if (blob.size > bytes) return store.alert(fill(words.large, { title }));
  // A copy, since a browser refuses to read a file again once it has been saved anew.
  const copy = await blob.arrayBuffer().catch(() => null);
  if (!copy) return store.alert(words.gone);
  hold(id, new Blob([copy]), shown?.$file);
  store.change({ brought: { choices } });
}

files.send = async (store, id, signal) => {
  const file = fileOf(id);
  if (!file) return { error: settingsOf(store).words.gone };
  let reply = { received: 0 };
  let at = 0;
  try {
    do {
      if (file.size > PIECE_BYTES || reply.error)
        store.update({ sending: { share: at / file.size, note: reply.error } });
      const body = await file.slice(at, at + PIECE_BYTES).arrayBuffer();
      reply = await post(`files/${id}?size=${file.size}&at=${at}`, body, signal);
      if (reply.status === 200 && reply.error) return reply;
      at = reply.received ?? at;
      if (reply.received === undefined && !signal.aborted) await pause(RETRY_MS);
    } while (!signal.aborted && reply.received !== file.size);
    if (signal.aborted) fetch(`${site.root}nn/files/${id}`, { method: "DELETE" }).catch(() => {});
  } finally {
    store.update({ sending: null });
  }
};

// On a phone, a question about a file is a screen away from the button that opened it.
attributeBinders.attention = (element, _, read, formula) =>
  watcher(
    () => read(Number(formula)),
    () => requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" })),
  );

// From another page: opens Your data on this text.
export function bringData(title, text) {
  keep("brought", { title, text });
  return go(addressFor("your_data", { tab: "read" }));
}

attributeBinders.loader = (loader, store) => {
  const [box, button, picker] = ["textarea", "button", "[type=file]"].map((part) => loader.querySelector(part));
  const loadFile = (file) => file && load(store, file.name, file);

  if (store.isPage) box.value = recall("typed").text ?? "";
  box.addEventListener("input", () => keep("typed", { text: box.value.length > LONGEST_IN_A_BOX ? "" : box.value }));
  button.addEventListener("click", () => load(store, "Typed numbers", box.value));
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (text.length <= LONGEST_IN_A_BOX) return;
    event.preventDefault();
    load(store, "Pasted numbers", box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
  });
  onFileChosen(picker, loadFile);
  for (const type of ["dragover", "drop"]) {
    store.listen(store.root, type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") loadFile(event.dataTransfer.files[0]);
    });
  }

  const { title, text } = store.isPage ? recall("brought") : {};
  if (!text) return;
  keep("brought", {});
  queueMicrotask(() => load(store, title, text)); // Once the page has opened.
};
