// A figure in a notebook or a Streamlit app. The other end is normnorm/figures/frame.js.

import { behaviours } from "./picture.js";
import { same } from "../state/formulas.js";
import { site } from "./site.js";

const tell = (message) => parent.postMessage(message, "*");

// A page says so itself, but `show=` may have left those words out.
function sayIfPythonIsNeeded(store) {
  const { requests, prepared } = store.panel;
  const isPrepared = ({ name, values }) =>
    prepared.some((run) => run.name === name && same(run.values, store.read(values)));
  const isNeeded = store.state.show && requests.some((request) => store.read(request.wanted) && !isPrepared(request));
  if (isNeeded) store.alert(site.figure.needs_python);
}

function bindFigure(store) {
  if (!site.figure || !store.isPage) return;
  document.documentElement.classList.add("nn-figure");
  store.on("rest", () => sayIfPythonIsNeeded(store));

  let opened = window.name; // The last query that the outer page gave or was told.
  let shown = null; // The values at the last rest, or null just after opening.
  let outerTheme = "auto";
  const followsTheme = () => ["auto", outerTheme].includes(store.state.theme);

  const report = () => {
    const query = store.picture.query();
    query.delete("embed");
    if (followsTheme()) query.set("theme", "auto");
    if (String(query) === shown) return;
    tell({ normnorm: "rest", query: String(query), byUser: shown !== null });
    opened = shown = String(query);
  };

  // Nothing is reported until the outer page has answered, since it may have newer values than these.
  let answered = false;
  store.on("rest", () => answered && report());
  store.listen(window, "message", ({ source, data }) => {
    if (source !== parent || data.normnorm !== "figure") return;
    answered = false;
    if (data.query !== undefined && data.query !== opened) {
      shown = null;
      store.picture.open(`embed=1&${(opened = data.query)}`);
    }
    if (followsTheme()) store.update({ theme: (outerTheme = data.theme ?? outerTheme) });
    else outerTheme = data.theme ?? outerTheme;
    answered = true;
    if (!store.held) report();
  });
  tell({ normnorm: "loaded" });
}

behaviours.push(bindFigure);
