// A picture is a page, shown in an element from a link's query. It knows nothing of the address or of other pages.

import { bindCharts } from "../chart/charts.js";
import { bindControls } from "./controls.js";
import { Journal } from "../state/journal.js";
import { bindMarkup } from "./markup.js";
import { bindMeanings } from "./meanings.js";
import { tabJournal } from "../state/memory.js";
import { bindEases } from "./motion.js";
import { bindParts } from "./parts.js";
import { bindRequests } from "./requests.js";
import { entryOf, site } from "./site.js";
import { Store } from "../state/store.js";
import { bindVerdicts } from "./verdicts.js";
import { toQuery } from "../reading/values.js";

// Each is called with the store of every new picture, before it opens. `store.isPage` is true for the window's own.
export const behaviours = [bindMarkup, bindParts, bindControls, bindEases, bindMeanings, bindRequests, bindVerdicts];

export class Picture {
  // `opening` is a query that stands in for the defaults, and `more` are further behaviours. The window's own picture
  // keeps its state in the tab's journal, from which it `resumes`. Any other works on its own copy.
  constructor(
    element,
    panel,
    query = "",
    { opening = "", more = [], isPage = false, resumes = false, drawsUnseen = false } = {},
  ) {
    element.innerHTML = panel.html; // Written by Python from constants; users' text enters only as text nodes.
    element.firstChild.className = "nn"; // The rest of its class is live.
    const store = new Store(panel, element, isPage ? tabJournal() : new Journal(), entryOf(panel.name), opening);
    this.store = Object.assign(store, { isPage, drawsUnseen, picture: this });
    for (const behaviour of [...behaviours, ...more]) behaviour(store);
    this.charts = store.charts = bindCharts(store);
    store.write({ server: site.site || site.single_file ? "none" : "up" });
    if (resumes) store.resume(query);
    else store.openLink(query);
  }

  // Another state of the same page.
  open(query) {
    if (!this.store.isPage) this.store.journal.clear();
    this.store.openLink(query);
  }

  // Resolves once the charts in sight are painted.
  drawn = () => Promise.all([...this.charts.values()].map((chart) => chart.drawn));

  // What a copied link holds, or with `whole` what the address does.
  query(whole = false) {
    const { panel, linkValues, read } = this.store;
    const controls = Object.values(panel.controls).filter(({ kind }) => kind === "problem" || kind === "view");
    return toQuery({ ...linkValues(controls), ...(!whole && read(panel.on_copy)) });
  }

  close = () => this.store.close();
}
