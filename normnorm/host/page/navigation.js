// Shows the window's own page, and leads from one page to another with no reload.

import { bindAddress } from "./address.js";
import { bindDoubleTaps } from "./double-tap.js";
import { loadFont } from "./font.js";
import { bindKeys } from "./keys.js";
import { attributeBinders } from "./markup.js";
import { addressFor, arrival, forgetCopies, linkFor } from "../state/memory.js";
import { bindMenu } from "./menu.js";
import { Picture } from "./picture.js";
import { markDownUntilBack } from "./requests.js";
import { bindSharing } from "./share.js";
import { entryOf, loadPanel, pageAt, site } from "./site.js";

export const current = { picture: null, root: null };
let writeAddress = () => {};

export async function show(name) {
  const panel = await loadPanel(name);
  if (!site.single_file && pageAt(location.href) !== name && current.picture) return; // The user has gone on meanwhile.
  current.picture?.close();
  document.title = `${panel.title} · normnorm`;
  const asPage = (store) => {
    writeAddress = bindAddress(store);
    bindMenu(store, (link) => bindLink(link, store));
    // The header stays outside the main landmark. A single file has no navigation, and is one landmark as a whole.
    if (!store.root.closest("main")) store.all("[data-main]")[0].setAttribute("role", "main");
    bindKeys(store);
    bindDoubleTaps(store);
    bindSharing(store);
    store.on("rest", () => store.all("a[data-page]").forEach((link) => link.refresh?.()));
  };
  const { query, resumes } = arrival(panel);
  const picture = new Picture(current.root, panel, query, {
    opening: site.opening[name],
    more: [asPage],
    isPage: true,
    resumes,
  });
  current.picture = picture;
  await picture.drawn();
  await loadFont(); // The charts are drawn again when it arrives.
  await picture.drawn();
  if (current.picture === picture) current.root.firstChild.dataset.ready = entryOf(name).path;
}

// To an address of one of our pages. `addressFor` gives one that loses nothing.
export async function go(url) {
  const { store } = current.picture;
  const name = pageAt(url);
  writeAddress();
  if (location.protocol === "file:") return location.assign(url); // There, a page may not change its own path.
  if (!(await loadPanel(name).catch(() => null))) {
    if (!site.site) markDownUntilBack(store);
    return store.alert(store.panel.words.offline);
  }
  history.pushState(null, "", url);
  scrollTo(0, 0);
  await show(name);
}

function bindLink(link, store, carried = () => ({})) {
  const name = link.dataset.page;
  link.refresh = () => {
    if (site.single_file || !entryOf(name)) return void (link.style.display = "none");
    link.href = linkFor(name, carried());
  };
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const offered = link.closest("nav") && store.read(store.panel.handover)[entryOf(name).model];
    if (!link.hasAttribute("aria-current")) go(addressFor(name, { ...carried(), ...offered }));
  });
}

attributeBinders.carry = (link, store, read, formula) => bindLink(link, store, () => read(Number(formula)));

export function followHistory() {
  const showAgain = () => {
    delete current.root.firstChild?.dataset.ready;
    current.picture?.close(); // At once, so that it writes no more to an address that is no longer its own.
    show(pageAt(location.href));
  };
  addEventListener("popstate", showAgain);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    forgetCopies();
    showAgain();
  });
}
