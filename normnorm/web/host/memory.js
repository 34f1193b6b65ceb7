// What each page, and each model's scenario, was when the user left it. It lasts as long as the tab.

import { readStored, writeStored } from "./browser.js";
import { frameName } from "./frames.js";
import { addressOf, entryOf, site } from "./site.js";
import { writeValue } from "./values.js";

const inMemory = new Map(); // All there is where a browser refuses storage, as some do in a frame.
const keyOf = (name) => `normnorm ${site.root} ${frameName()} ${name}`;

export const recall = (name) => inMemory.get(name) ?? readStored("sessionStorage", keyOf(name)) ?? {};

export function keep(name, value) {
  inMemory.set(name, value);
  writeStored("sessionStorage", keyOf(name), value);
}

// A page that the Back button revives has missed what happened since.
addEventListener("pageshow", ({ persisted }) => persisted && inMemory.clear());

const texts = (values = {}) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, writeValue(value)]));

export function keepPage({ panel, state }) {
  const within = (...scopes) =>
    Object.fromEntries(Object.values(panel.controls).filter(({ scope }) => scopes.includes(scope)).map(({ key }) => [key, state[key]]));
  keep(`page ${panel.name}`, { linked: texts(within("link", "model", "address")), own: within("tab") });
  keep("all", { ...texts(within("all")), show: "" });
  const { model } = entryOf(panel.name);
  if (model) keep(`model ${model}`, texts(within("model")));
}

// The address of a page with just these values, and the settings that all pages share.
export const addressWith = (name, values) =>
  `${addressOf(name)}?${new URLSearchParams({ ...values, ...recall("all") })}`;

// The address of a page as the user left it, with its model's scenario as that now stands, and then `values`.
export function addressFor(name, values, offered) {
  const { linked } = recall(`page ${name}`);
  const { model } = entryOf(name);
  const changes = { ...(model && recall(`model ${model}`)), ...texts(values) };
  const isNew = linked && Object.entries(changes).some(([key, text]) => key in linked && linked[key] !== text);
  return addressWith(name, { ...linked, ...changes, ...texts(offered), ...(isNew && { anew: 1 }) });
}
