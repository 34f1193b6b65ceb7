// The font, which loads apart from the runtime, so that the first chart need not wait for it.

import { loadLibrary } from "./site.js";

export const FONT_EVENT = "normnorm-font";

// The family names our font only once that has arrived, since the widths of text are cached by the family.
export const font = { family: "system-ui, sans-serif", face: "" };

async function load() {
  font.face = (await loadLibrary("font")) ?? "";
  document.head.append(Object.assign(document.createElement("style"), { textContent: font.face }));
  await document.fonts.load("1em nn-inter").catch(() => {});
  font.family = `nn-inter, ${font.family}`;
  dispatchEvent(new Event(FONT_EVENT));
}

let loading = null;

// It loads only once. If that fails, the page keeps the system's font.
export const loadFont = () => (loading ??= load());
