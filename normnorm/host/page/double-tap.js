// A double tap or double click presses one control. If the first press brings something else under the finger, the
// second is ignored. Pressing the same button twice still counts twice.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

const controlOf = (element) => element?.closest("label") ?? element?.closest("button, a, summary, input");
let first = null; // The last press on a control, and where and when it was.

// Whether this press follows the last one closely, and the page has changed under it.
export function isStray({ target, detail, clientX, clientY, timeStamp }) {
  if (!first) return false;
  // A browser counts a mouse's clicks, but not every browser counts taps.
  const isQuick = first.byTouch && timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PIXELS;
  const isFirst = (element) =>
    controlOf(element)?.textContent === first.words && controlOf(element) === first.control.deref();
  const hasChanged = () => !isFirst(target) && !isFirst(document.elementFromPoint(first.clientX, first.clientY));
  return (detail > 1 || isQuick) && isNear && hasChanged();
}

export function bindDoubleTaps(store) {
  let byTouch = false;
  const onClick = (click) => {
    const { target, detail, clientX, clientY, timeStamp } = click;
    if (!detail) return; // From a key or a script.
    if (isStray(click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      first = null;
    } else {
      const control = controlOf(target);
      // Held weakly, since the press may lead to another page.
      first = control && {
        control: new WeakRef(control),
        words: control.textContent,
        byTouch,
        clientX,
        clientY,
        timeStamp,
      };
    }
  };
  store.listen(window, "pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), { capture: true });
  store.listen(window, "click", onClick, { capture: true });
}
