// What overlaps or is cut off on the page, in words. Text on a chart is measured where Vega has drawn it.
() => {
  const faults = [];
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const e of seen(
    ".scroll, .controls, .results, .segments, .equation, .weights, button, nav summary span, .slider .box:not(:focus)",
  )) {
    if (e.scrollWidth > e.clientWidth + 1)
      faults.push(`cut off: ${e.ariaLabel ?? e.className} ${e.textContent.slice(0, 30)}`);
  }
  const blocks = seen(
    "header, .intro, .stage figure, .stage .chart, .warnings > *, .results, .controls, .presenter, .below",
  );
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const pairs = (items) => items.flatMap((a, i) => items.slice(0, i).map((b) => [a, b]));
  for (const [a, b] of pairs(
    blocks.filter((e) => getComputedStyle(e).position !== "sticky" || e.matches(".controls")),
  )) {
    if (overlap(a.getBoundingClientRect(), b.getBoundingClientRect()) && !a.contains(b) && !b.contains(a)) {
      faults.push(`${a.className || a.localName} overlaps ${b.className || b.localName}`);
    }
  }
  for (const [a, b] of pairs(seen("header :is(.brand, .start, .tool), nav > a, nav summary"))) {
    if (overlap(a.getBoundingClientRect(), b.getBoundingClientRect()))
      faults.push(`in the header, ${a.ariaLabel ?? a.textContent} overlaps ${b.ariaLabel ?? b.textContent}`);
  }

  const ruler = document.createElement("canvas").getContext("2d");
  function* texts(mark, left, top) {
    for (const item of mark.items) {
      if (mark.marktype === "group")
        for (const inner of item.items) yield* texts(inner, left + (item.x ?? 0), top + (item.y ?? 0));
      if (mark.marktype !== "text" || !item.text || item.opacity === 0) continue;
      ruler.font = `${item.fontWeight ?? 400} ${item.fontSize}px ${item.font}`;
      const length = Math.min(ruler.measureText(item.text).width, item.limit || Infinity);
      const [x, y] = [left + (item.bounds.x1 + item.bounds.x2) / 2, top + (item.bounds.y1 + item.bounds.y2) / 2];
      const [wide, tall] = item.angle ? [item.fontSize, length] : [length, item.fontSize];
      yield { text: item.text, left: x - wide / 2, right: x + wide / 2, top: y - tall / 2, bottom: y + tall / 2 };
    }
  }
  for (const [element, chart] of normnorm.shown.charts) {
    if (!element.checkVisibility() || !chart.view || !chart.inSight) continue;
    const { padding, baseline, em } = chart.plot;
    const words = [...texts(chart.view.scenegraph().root, padding.left, padding.top)];
    if (baseline < 5 * em) faults.push(`curves only ${Math.round(baseline)} px high`);
    for (const [a, b] of pairs(words)) if (overlap(a, b)) faults.push(`“${a.text}” overlaps “${b.text}”`);
    const [arrow] = seen(".stage > .save > summary").map((e) => e.getBoundingClientRect());
    if (arrow) {
      const { x, y } = element.getBoundingClientRect();
      const [across, down] = [arrow.x + arrow.width / 2 - x, arrow.y + arrow.height / 2 - y];
      const icon = { left: across - em / 2, right: across + em / 2, top: down - em / 2, bottom: down + em / 2 };
      for (const word of words) if (overlap(word, icon)) faults.push(`the save arrow touches “${word.text}”`);
    }
    for (const { text, left, right, top, bottom } of words) {
      if (left < -1 || top < -1 || right > element.clientWidth + 1 || bottom > element.clientHeight + 1)
        faults.push(`“${text}” is cut off`);
    }
  }
  return faults;
};
