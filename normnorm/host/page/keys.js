// Keys that press a button in sight, such as the presenter's.

export function bindKeys(store) {
  const inSight = () => store.all("[data-keys]").filter((button) => button.getClientRects().length);
  // A control loses the focus once it is used, or the next arrow key would move it and press no button.
  const handBack = () => inSight().length && document.activeElement.blur();
  let byPointer = false;
  store.listen(document, "pointerdown", () => (byPointer = true));
  store.listen(document, "pointerup", () => {
    if (!document.activeElement.matches("input[type=text], textarea, select")) handBack();
  });
  store.listen(store.root, "change", ({ target }) => byPointer && target.matches("select") && handBack());
  store.listen(document, "keydown", (event) => {
    const { key, target } = event;
    byPointer = false;
    if (key === "Enter" && target.matches("input[type=text]")) return handBack();
    const typing = target.matches("input[type=text], textarea, select") && !/^(Escape|Page)/.test(key);
    const ownKey = /^(Arrow| )/.test(key) && target.matches(key === " " ? "input, button, summary" : "input");
    if (typing || ownKey || target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = inSight().find(({ dataset }) => dataset.keys.split(",").includes(key));
    if (button) event.preventDefault();
    button?.click();
  });
}
