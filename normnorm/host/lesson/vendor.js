// Loads the libraries that only lessons use: "markdown" for any words, and "formulas" for words that have a formula.

import { LessonError } from "./format.js";
import { site } from "../page/site.js";

const NOT_LOADED = "A part of this lesson did not load. Check the connection, and reload.";
const loading = new Map();

export const librariesFor = (text) => (/\$[^$]+\$/.test(text) ? ["markdown", "formulas"] : ["markdown"]);
export const isLoaded = (name) => name in normnormLibraries;

export function loaded(name) {
  if (!isLoaded(name)) throw new LessonError(NOT_LOADED);
  return normnormLibraries[name];
}

// By a script, which unlike fetch also works from file://. One that failed is tried again the next time.
function load(name) {
  if (!loading.has(name)) {
    const script = Object.assign(document.createElement("script"), {
      src: `${site.root}nn/libraries/${name}.js?${site.stamp}`,
    });
    const ended = new Promise((end) => document.head.append(Object.assign(script, { onload: end, onerror: end })));
    loading.set(
      name,
      ended.then(() => {
        script.remove();
        loading.delete(name);
      }),
    );
  }
  return loading.get(name);
}

// It resolves even if one fails: `loaded` then gives the message.
export const loadLibraries = (names) => Promise.all(names.filter((name) => !isLoaded(name)).map(load));
