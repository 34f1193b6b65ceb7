// Starts the host. A page's HTML calls `normnorm.start` with what `site.js` keeps.

import * as style from "style";
import { reportHeight, takeFromOuterPage } from "./page/frames.js";
import { FONT } from "./chart/labels.js";
import { current, followHistory, show } from "./page/navigation.js";
import { addressOf, configure, define, site } from "./page/site.js";

async function start(config) {
  configure(config);
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  current.root = document.getElementById("normnorm");
  const outer = !site.single_file && takeFromOuterPage();
  const entry = outer && site.pages.find(({ path }) => path === outer.path);
  if (entry) return location.replace(`${addressOf(entry.name)}?${outer.query}${outer.hash}`);
  if (!site.single_file) followHistory();
  reportHeight(current.root);
  await document.fonts.load(`1em ${FONT}`).catch(() => {}); // Labels are placed by their measured widths.
  await show(site.page);
}

window.normnorm = {
  start,
  define,
  get shown() {
    return current.picture;
  },
};
