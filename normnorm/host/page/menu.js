// The links to the pages, in course order. As many as fit stand in the bar, and the rest under More.
// The pages that `data-featured` names stand in the bar before any others do.

import { FONT_EVENT } from "./font.js";
import { newElement, readStored, writeStored } from "./browser.js";
import { addressFor } from "../state/memory.js";
import { addressOf, entryOf, site } from "./site.js";

const MOST_IN_BAR = 10;
const FIRST_VISIT = "normnorm first visit";

// Streamlit's menu knows only the pages' bare addresses, so leave.js is given the links that bring them back as they are.
function linkToScript({ path, title }, livePages) {
  const link = newElement("a", { href: site.root + encodeURIComponent(path) }, [title]);
  link.addEventListener("click", () => {
    writeStored(
      "sessionStorage",
      "normnorm menu",
      Object.fromEntries(livePages.map(({ name }) => [addressOf(name), addressFor(name)])),
    );
  });
  return link;
}

// Start here shows on the opening page, in the tab of a browser's first visit, until its page has been opened.
function offerStart(store) {
  const [start] = store.all("header .start");
  const isThere = store.panel.name === start.dataset.page;
  const firstVisit = isThere ? "over" : (readStored("localStorage", FIRST_VISIT) ?? store.journal.id);
  writeStored("localStorage", FIRST_VISIT, firstVisit);
  start.hidden = firstVisit !== store.journal.id || entryOf(store.panel.name).path !== "";
}

export function bindMenu(store, bindLink) {
  const [nav] = store.all("nav");
  const [more] = store.all("nav .menu");
  const label = more.querySelector("span");
  const livePages = site.pages.filter((entry) => entry.menu !== null);
  const linkToPage = ({ name, title }) => {
    const link = newElement("a", { "data-page": name }, [title]);
    if (name === store.panel.name) link.setAttribute("aria-current", "page");
    bindLink(link);
    return link;
  };
  const items = [
    ...livePages.map((entry) => ({ ...entry, link: linkToPage(entry) })),
    ...site.scripts.map((script) => ({ ...script, link: linkToScript(script, livePages) })),
  ];
  const featured = items.filter(({ name }) => nav.dataset.featured.split(" ").includes(name));
  const others = items.filter((item) => !featured.includes(item));

  const arrange = (inBar) => {
    const linksOf = (some) => some.filter((item) => inBar.includes(item)).map(({ link }) => link);
    more.before(...linksOf(others));
    more.after(...linksOf(featured));
    const listed = items
      .filter((item) => !inBar.includes(item))
      .flatMap(({ menu, link }, i, rest) =>
        menu === rest[i - 1]?.menu ? [link] : [newElement("p", { class: "quiet" }, [menu]), link],
      );
    more.lastChild.replaceChildren(...listed);
    const holdsCurrent = listed.some((item) => item.hasAttribute("aria-current"));
    label.textContent = holdsCurrent ? store.panel.title : "More";
    more.firstChild.classList.toggle("current", holdsCurrent);
    nav.classList.toggle("folded", !inBar.length);
  };
  let fittedTo = null;
  const fit = () => {
    if (fittedTo === nav.clientWidth) return;
    fittedTo = nav.clientWidth;
    arrange(items);
    const moreWidth = more.offsetWidth;
    label.textContent = store.panel.title;
    let room = nav.clientWidth - Math.max(moreWidth, more.offsetWidth);
    const candidates = [...featured, ...others.slice(0, -1)].slice(0, MOST_IN_BAR);
    const fitting = candidates.filter(({ link }) => (room -= link.getBoundingClientRect().width) >= 0);
    // With only a few links in the bar, a reader would overlook the rest.
    arrange(fitting.length > Math.max(featured.length, 2) ? fitting : []);
  };
  offerStart(store);
  arrange([]);
  const sizes = new ResizeObserver(fit);
  sizes.observe(nav);
  store.on("rest", fit);
  store.listen(window, FONT_EVENT, () => {
    fittedTo = null;
    fit();
  });
  store.signal.addEventListener("abort", () => sizes.disconnect());
}
