/* global addFrame, connect */
// The Streamlit component. Streamlit calls it again whenever `data` changes.

// By version, where the user left each figure, since Streamlit rebuilds a component that moves on the page.
const left = (window.normnormFigures ??= new Map());

export default function ({ data, parentElement, setStateValue }) {
  const query = left.get(data.version) ?? data.query;
  const report = (query) => {
    left.set(data.version, query);
    setStateValue("left", { version: data.version, query });
  };
  if (parentElement.shown?.html !== data.frame) {
    parentElement.shown?.remove();
    const frame = addFrame(parentElement, data.frame, query);
    // A report reruns the app, so there is none for merely opening.
    const figure = connect(frame, (query, byUser) => byUser && parentElement.shown.report(query));
    const remove = () => {
      figure.close();
      frame.remove();
      parentElement.shown = null;
    };
    parentElement.shown = { html: data.frame, open: figure.open, remove, version: data.version };
  }
  if (parentElement.shown.version !== data.version) parentElement.shown.open(query);
  return Object.assign(parentElement.shown, { version: data.version, report }).remove;
}
