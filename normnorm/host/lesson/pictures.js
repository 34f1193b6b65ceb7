// How a page's state becomes a step's picture, and what of it the writer can choose and quote.

import { readableQuery } from "./format.js";
import { quotableNames, quotedValue } from "./stage.js";
import { asWords, namesIn, partLabel, partsOf } from "../page/parts.js";
import { site } from "../page/site.js";
import { readQuery, writeValue } from "../reading/values.js";

export const partsShown = (query) => namesIn(new URLSearchParams(query).get("show") ?? "");
export const pictureOf = ({ panel, picture }) => ({ page: panel.name, query: readableQuery(picture.query()) });

// Leaves out the values that are off or unset, so that the lesson's file is easy to read.
export function withoutBlanks({ page, query }) {
  const panel = site.panels[page];
  const pairs = [...new URLSearchParams(query)];
  const isBlank = ([key, text]) => text === "" || (text === "0" && panel.controls[key]?.type === "toggle");
  const implied = readQuery(
    panel,
    pairs.filter((pair) => !isBlank(pair)),
  ).values;
  const isImplied = ([key, text]) => isBlank([key, text]) && writeValue(implied[key]) === text;
  return { page, query: readableQuery(pairs.filter((pair) => !isImplied(pair))) };
}

// Only what differs, so that a change to the first picture carries over to the one after the answer.
export function changesFrom(before, after) {
  const old = new URLSearchParams(before);
  return readableQuery([...new URLSearchParams(after)].filter(([key, value]) => old.get(key) !== value));
}

// What a step may take from a page: the values that it can quote, and what is wrong with a picture's query, if anything.
export function offerOf(panel) {
  const parts = new Set(["chart", ...[...panel.html.matchAll(/data-part="(\w+)"/g)].map(([, part]) => part)]);
  const words = { ...panel.words, linked: "in its picture, {label} ({key}) must be {allowed}, not “{text}”." };
  function faultIn(query) {
    const key = [...new URLSearchParams(query).keys()].find((key) => !panel.controls[key]?.linked);
    if (key !== undefined) return `its picture has no key “${key.slice(0, 40)}”.`;
    const part = partsShown(query).find((part) => !parts.has(part));
    if (part) return `its picture has no part “${part.slice(0, 40)}”. It has ${[...parts].join(", ")}.`;
    return readQuery({ ...panel, words }, query).messages[0];
  }
  return { names: quotableNames(panel), faultIn };
}

const isInUse = (store, part) =>
  store.all("[data-part]").some((e) => e.dataset.part === part && !e.closest(".nn [hidden]"));
const slidersInUse = (store) =>
  Object.values(store.panel.controls).filter(({ key, range }) => range && isInUse(store, key));

export function partChoices(store) {
  const shown = partsShown(store.picture.query());
  const blocks = partsOf(store).filter(
    (part) => !store.panel.controls[part] && part !== "guide" && isInUse(store, part),
  );
  const names = new Set(["chart", ...blocks, ...slidersInUse(store).map(({ key }) => key), ...shown]);
  return [...names].map((name) => ({ name, label: partLabel(store, name), shown: shown.includes(name) }));
}

// For a page that builds its picture up in stages, as Explore reveals its curves.
export function stageChoices({ panel, state }) {
  return Object.values(panel.controls).flatMap(({ key, steps = [] }) =>
    steps.map((label, i) => ({ label, values: { [key]: i + 1 }, shown: state[key] === i + 1 })),
  );
}

export function valueChoices(store) {
  const offered = Object.keys(store.panel.values).map((name) => [name, asWords(name)]);
  const sliders = slidersInUse(store).filter(({ label }) => !offered.some(([, words]) => words === label));
  const named = [...offered, ...sliders.map(({ key, label }) => [key, label])];
  return named.map(([name, label]) => [name, `${label}: ${quotedValue(store, name)}`]);
}
