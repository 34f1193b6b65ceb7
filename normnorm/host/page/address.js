// Keeps the address bar up with the page, and gives the link to share.

import { onCloud, outerLink, outerWindow, withoutCloudFrame } from "./frames.js";
import { addressOf, entryOf, site } from "./site.js";

// WebKit allows a tab 100 writes to its history in 10 seconds, and on Community Cloud each of ours is two.
const PAUSE_MS = 125;

// Whether this page's address means "this computer", and so leads nowhere on any other.
export const isOnThisComputer = () =>
  /^(|localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(location.hostname);

// Streamlit's own keys stay as they came.
function withHostKeys(query) {
  const given = new URLSearchParams(location.search);
  if (given.get("embed") === "true" && query.get("embed") === "1") query.set("embed", "true");
  for (const option of given.getAll("embed_options")) query.append("embed_options", option);
  return query;
}

export function ownLink({ picture, panel }, changes = []) {
  const query = picture.query();
  for (const [key, text] of changes) query.set(key, text);
  if (onCloud() && query.get("embed") === "1") query.set("embed", "true");
  return withoutCloudFrame(`${addressOf(panel.name)}?${query}${location.hash}`);
}

export function linkToShare(store, changes) {
  const link = ownLink(store, changes);
  return !onCloud() && outerWindow()
    ? outerLink(entryOf(store.panel.name).path, link.slice(link.indexOf("?") + 1))
    : link;
}

// Gives the function that writes at once what is still waiting.
export function bindAddress(store) {
  if (site.single_file) return () => {};
  const here = location.pathname;
  let timer;
  let written = -Infinity;
  const write = () => {
    clearTimeout(timer);
    const search = `?${withHostKeys(store.picture.query(true))}`;
    // The mark tells a reload and Back from a link that comes from outside.
    const mark = { ...history.state, normnorm: store.journal.id };
    const isWritten = location.search === search && history.state?.normnorm === mark.normnorm;
    if (store.signal.aborted || store.held || location.pathname !== here || isWritten) return;
    written = performance.now();
    history.replaceState(mark, "", search + location.hash);
    if (onCloud() && outerWindow())
      parent.history.replaceState(parent.history.state, "", withoutCloudFrame(location.href));
  };
  store.on("rest", () => {
    const wait = written + PAUSE_MS * (onCloud() ? 2 : 1) - performance.now();
    clearTimeout(timer);
    if (wait > 0) timer = setTimeout(write, wait);
    else write();
  });
  // A write during a reload makes Chromium drop the mark. The journal already has the values.
  store.listen(window, "beforeunload", () => clearTimeout(timer));
  return write;
}
