// Lays a lesson out for printing. Each picture is drawn once, and left as a sharp, still figure.

import { shownStep } from "./library.js";
import { Stage, queryOf } from "./stage.js";
import { loadFont } from "../page/font.js";

export async function layOutPaper(store, lesson, isKey) {
  const numbered = lesson.steps.map((step, i) => ({ ...shownStep(step), number: i + 1 }));
  const steps = numbered.filter(({ question }) => question || !isKey);
  store.update({ screen: "paper", printed: steps });
  await loadFont();
  for (const [i, section] of store.all(".lesson-paper section").entries()) {
    section.classList.toggle("overleaf", !isKey && mayTellAnswer(steps[i], steps[i - 1]));
    if (steps[i].page && !store.signal.aborted) await drawFigure(store, section, steps[i], isKey);
  }
  store.update({ drawn: true });
}

// After a question, a step that explains or that shows a new picture may tell the answer.
function mayTellAnswer(step, before) {
  if (!before?.question) return false;
  const isSamePicture = step.page === before.page && queryOf(step, false) === queryOf(before, false);
  return !step.question || (step.page !== "" && !isSamePicture);
}

async function drawFigure(store, section, step, answered) {
  const holder = section.querySelector(".lesson-picture");
  const stage = new Stage(holder, section, { drawsUnseen: true });
  const close = () => stage.close();
  store.signal.addEventListener("abort", close);
  await stage.showStep(step, answered, { glides: false });
  await stage.answered();
  store.signal.removeEventListener("abort", close);
  if (store.signal.aborted) return;

  const charts = [...stage.picture.charts.values()].filter(({ element }) => element.clientWidth);
  section.classList.toggle("broad", charts.length > 1);
  const figures = new Map();
  for (const chart of charts) {
    chart.measure(); // Once to learn its least height, and again to fill it.
    chart.measure();
    chart.glideTo(chart.target, true);
    await chart.drawn;
    figures.set(chart.element, await chart.view.toSVG());
  }
  stage.picture.close();
  for (const [element, svg] of figures) {
    element.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
  holder.replaceChildren(holder.firstChild.cloneNode(true)); // A copy has no listeners, and lets the picture be freed.
}
