// Loads the libraries that only lessons use: "markdown" for any words, and "formulas" for words that have a formula.

import { LessonError } from "./format.js";
import { loadLibrary } from "../page/site.js";

const NOT_LOADED = "A part of this lesson did not load. Check the connection, and reload.";

export const librariesFor = (text) => (/\$[^$]+\$/.test(text) ? ["markdown", "formulas"] : ["markdown"]);
export const isLoaded = (name) => name in normnormLibraries;

export function loaded(name) {
  if (!isLoaded(name)) throw new LessonError(NOT_LOADED);
  return normnormLibraries[name];
}

// It resolves even if one fails: `loaded` then gives the message.
export const loadLibraries = (names) => Promise.all(names.map(loadLibrary));
