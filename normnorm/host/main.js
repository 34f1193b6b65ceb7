// Starts the host. A page's HTML calls `normnorm.start` with what `site.js` keeps.

import * as style from "style";
import { reportHeight, takeFromOuterPage } from "./page/frames.js";
import { pause } from "./page/browser.js";
import { loadFont } from "./page/font.js";
import { current, followHistory, show } from "./page/navigation.js";
import { addressOf, configure, define, site } from "./page/site.js";

const QUICK_START_MS = 1000;
const FONT_WAIT_MS = 100;

async function start(config) {
  configure(config);
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  current.root = document.getElementById("normnorm");
  const outer = !site.single_file && takeFromOuterPage();
  const entry = outer && site.pages.find(({ path }) => path === outer.path);
  if (entry) return location.replace(`${addressOf(entry.name)}?${outer.query}${outer.hash}`);
  if (!site.single_file) followHistory();
  reportHeight(current.root);
  // If the runtime came quickly, so will the font. On a slow connection, `show` loads it after the first chart.
  if (site.single_file || performance.now() < QUICK_START_MS) await Promise.race([loadFont(), pause(FONT_WAIT_MS)]);
  await show(site.page);
}

window.normnorm = {
  start,
  define,
  get shown() {
    return current.picture;
  },
};
