// All that the random walk needs to know of the open page.
() => {
  const { store } = normnorm.shown,
    { panel, state } = store;
  const seen = (element) =>
    element.checkVisibility() && !element.disabled && !element.closest("header, dialog, .presenter");
  store.all(".fold").forEach((fold) => (fold.open = true));
  const controls = Object.values(panel.controls);
  const top = store.journal?.undo.at(-1);
  return {
    page: panel.name,
    link: String(store.picture.query()),
    copy: Boolean(state.demonstrating),
    partWay: state.tab === "update" && state.observation != null,
    message: store.message ?? "",
    step: top ? (top.tag ??= Math.random()) : null,
    given: Object.fromEntries(controls.filter((c) => c.linked).map((c) => [c.key, state[c.key]])),
    shown: Object.fromEntries(controls.filter((c) => c.linked).map((c) => [c.key, store.read(c.shown)])),
    quoted: Object.fromEntries(Object.entries(panel.values).map(([name, formula]) => [name, store.read(formula)])),
    tables: store
      .all(".results table")
      .filter(seen)
      .map((table) => table.innerText),
    boxes: Object.fromEntries(
      store
        .all("input[type=text][data-key]:not(.misread)") // A refused text stays in its box.
        .filter(seen)
        .map((box) => [box.dataset.key, box.value]),
    ),
    widgets: store
      .all("[data-key], [data-set], [data-try], a[data-carry]")
      .map((element, index) => {
        element.dataset.walk = index;
        const { key, set, try: tried, page } = element.dataset;
        const sets = set ? store.read(Number(set)) : tried && Object.assign({}, ...store.read(Number(tried)).changes);
        const options = [...(element.options ?? [])].filter((option) => !option.hidden).map((option) => option.value);
        return (
          seen(element) && {
            index,
            key,
            page,
            sets,
            options,
            type: element.type,
            value: element.value,
            words: element.innerText,
          }
        );
      })
      .filter(Boolean),
    also: Object.fromEntries(controls.map((c) => [c.key, Object.keys(store.read(c.also))])),
  };
};
