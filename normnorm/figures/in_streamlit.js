/* global addFrame, connect */
// The Streamlit component. Streamlit calls it again whenever `data` changes.

// By version, where the user left each figure, since Streamlit rebuilds a component that moves on the page.
const left = (window.normnormFigures ??= new Map());

// A frame keeps its first values as its defaults, so it can take only new values that replace every one of them.
const keysOf = (query) => [...new URLSearchParams(query)].map(([key, text]) => (key === "example" ? text : key)).join();

function load(parent, data) {
  const frame = addFrame(parent, data.frame, data.query);
  // A report reruns the app, so there is none for merely opening.
  const { open, close } = connect(frame, (query, byUser) => byUser && shown.report(query));
  const remove = () => {
    close();
    frame.remove();
    parent.shown = null;
  };
  const shown = { html: data.frame, keys: keysOf(data.query), open, remove };
  return shown;
}

export default function ({ data, parentElement, setStateValue }) {
  const { version, frame, query } = data;
  const earlier = parentElement.shown;
  if (earlier && (earlier.html !== frame || earlier.keys !== keysOf(query))) earlier.remove();
  const shown = (parentElement.shown ??= load(parentElement, data));
  if (shown.version !== version) shown.open(left.get(version) ?? query);
  shown.version = version;
  shown.report = (query) => {
    left.set(version, query);
    setStateValue("left", { version, query });
  };
  return shown.remove;
}
