// What lasts as long as the tab, and the addresses that lead to pages as the user left them.

import { readStored, writeStored } from "../page/browser.js";
import { frameName } from "../page/frames.js";
import { Journal } from "./journal.js";
import { problemOf, sharedTexts } from "./keeper.js";
import { addressOf, entryOf, site } from "../page/site.js";
import { textsOf } from "../reading/values.js";

const inMemory = new Map(); // All there is where a browser refuses storage, as some do in a frame.
const keyOf = (name) => `normnorm ${site.root} ${frameName()} ${name}`;
let journal = null;

export const recall = (name) => inMemory.get(name) ?? readStored("sessionStorage", keyOf(name)) ?? {};

// Gives whether it will survive a reload.
export function keep(name, value) {
  inMemory.set(name, value);
  return writeStored("sessionStorage", keyOf(name), value);
}

// A page that the Back button revives has missed what happened since.
export function forgetCopies() {
  inMemory.clear();
  journal = null;
}

// A figure in a file of its own opens the same every time, so it stores nothing.
export const tabJournal = () =>
  (journal ??= site.single_file ? new Journal() : new Journal(recall("journal"), (saved) => keep("journal", saved)));

// The address of a page with just these values, and the settings that all pages share. It opens as a link from outside.
export const addressWith = (name, values) =>
  `${addressOf(name)}?${new URLSearchParams({ ...values, ...sharedTexts(tabJournal(), "view") })}`;

// A link to a page with its model's problem, and then `values`, as for another tab.
export const linkFor = (name, values = {}) =>
  addressWith(name, { ...sharedTexts(tabJournal(), problemOf(entryOf(name))), ...textsOf(values) });

// The address of a page as the user left it in this tab, but for `values`. `resume` names the tab, and then their keys.
export const addressFor = (name, values = {}) =>
  `${linkFor(name, values)}&resume=${[tabJournal().id, ...Object.keys(values)].join(".")}`;

// How to open the window's address: as a link from outside, or by resuming the page with only these values carried.
export function arrival(panel) {
  const query = new URLSearchParams(site.single_file ? "" : location.search);
  const [id, ...keys] = query.get("resume")?.split(".") ?? [history.state?.normnorm];
  if (id !== tabJournal().id) return { query };
  if (query.has("resume") || !panel.follows_address)
    return { resumes: true, query: [...query].filter(([key]) => keys.includes(key)) };
  return { query: { ...Object.fromEntries(query), ...sharedTexts(tabJournal(), "view") } };
}
