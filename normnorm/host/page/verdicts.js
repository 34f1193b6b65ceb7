// A verdict that a press brings up is scrolled into sight. It stands under its button, which may end the screen.

export function bindVerdicts(store) {
  const verdicts = () => store.all(":is(.controls, .below) [role=status]");
  const follow = () => {
    const before = new Map(verdicts().map((verdict) => [verdict, verdict.innerText]));
    requestAnimationFrame(() => {
      const changed = verdicts().find((verdict) => verdict.offsetHeight && verdict.innerText !== before.get(verdict));
      // Of a long one, only the first line, so that what it is about stays in sight too.
      const shown = changed?.offsetHeight > innerHeight / 3 ? changed.querySelector("p, b") : changed;
      shown?.scrollIntoView({ block: "nearest" });
    });
  };
  const isAnswer = (target) => target.matches(".primary, .choices input");
  store.listen(store.root, "click", ({ target }) => isAnswer(target) && follow(), { capture: true });
}
