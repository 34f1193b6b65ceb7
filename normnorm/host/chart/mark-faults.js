// Says why a mark draws nothing, so that a mistake in a page does not leave a blank chart.

import { at, countOf } from "./shapes.js";

const COORDINATES = { x: "x", y: "y", x2: "end x", y2: "end y" };
const MAY_REACH_INFINITY = new Set(["bars", "interval", "upright", "level", "label", "grip"]);
const PAUSE_MS = 400;
const CAUSES =
  "Look for an index past the end, lists of different lengths, a division by 0, an overflow, or the log or root of a negative number.";

// The coordinate that keeps every point from being drawn, if one does. None leaves a point out on purpose.
function brokenCoordinate(mark) {
  const names = Object.keys(COORDINATES).filter((name) => name in mark);
  const isBad = (value) => (MAY_REACH_INFINITY.has(mark.kind) ? Number.isNaN(+value) : !Number.isFinite(+value));
  const count = countOf(names.map((name) => mark[name]));
  let broken;
  for (let i = 0; i < count; i++) {
    if (names.some((name) => at(mark[name], i) === null)) continue;
    broken = names.find((name) => isBad(at(mark[name], i)));
    if (!broken) return undefined;
  }
  return broken;
}

function faultOf(mark, colour) {
  if (!colour(mark.colour)) return `its pen's colour, “${mark.colour}”, is not one of the theme's.`;
  const broken = !mark.stale && brokenCoordinate(mark);
  return broken && `it has no point whose ${COORDINATES[broken]} is a finite number. ${CAUSES}`;
}

// `marks` has an entry for each mark that the page gave the chart: the mark, a list of marks, or null while it is hidden.
export function firstFault(marks, colour) {
  for (const [place, entry] of marks.entries()) {
    for (const mark of [entry].flat(Infinity)) {
      const fault = mark && faultOf(mark, colour);
      if (fault)
        return `Mark ${place + 1} of this chart (${mark.kind}${mark.name ? `, “${mark.name}”` : ""}) cannot be drawn: ${fault}`;
    }
  }
  return "";
}

// Gives the function that a chart calls whenever it draws. A message goes at once, but comes only after a pause, so
// that it does not flash while values are on their way. It lies over the chart, so that nothing moves.
export function faultReporter(chart) {
  const { store, element } = chart;
  const note = Object.assign(document.createElement("p"), { className: "note mark-fault" });
  note.setAttribute("role", "status");
  let timer;
  store.signal.addEventListener("abort", () => clearTimeout(timer));

  function check() {
    if (element.closest("[hidden]")) return;
    const text = firstFault(chart.marks.map(store.read), chart.look.colour);
    if (text === note.textContent) return;
    note.textContent = text;
    if (text) element.after(note);
    else note.remove();
  }

  return () => {
    clearTimeout(timer);
    if (note.isConnected) check();
    else timer = setTimeout(check, PAUSE_MS);
  };
}
