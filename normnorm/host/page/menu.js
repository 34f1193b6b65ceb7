// The links to the pages, in course order. As many as fit stand in the bar, and the rest under More.

import { newElement, writeStored } from "./browser.js";
import { FONT_EVENT } from "./font.js";
import { addressFor } from "../state/memory.js";
import { addressOf, site } from "./site.js";

const MOST_IN_BAR = 7;

// Streamlit's menu knows only the pages' bare addresses, so leave.js is given the links that bring them back as they are.
function linkToScript({ path, title }, liveLinks) {
  const link = newElement("a", { href: site.root + encodeURIComponent(path) }, [title]);
  link.addEventListener("click", () => {
    writeStored(
      "sessionStorage",
      "normnorm menu",
      Object.fromEntries(liveLinks.map(({ dataset: { page } }) => [addressOf(page), addressFor(page)])),
    );
  });
  return link;
}

export function bindMenu(store, bindLink) {
  const [nav] = store.all("nav");
  const [more] = store.all("nav .menu");
  const name = more.querySelector("span");
  const livePages = site.pages.filter((entry) => entry.menu !== null);
  const liveLinks = livePages.map(({ name, title }) => {
    const link = newElement("a", { "data-page": name }, [title]);
    if (name === store.panel.name) link.setAttribute("aria-current", "page");
    bindLink(link);
    return link;
  });
  const entries = [...livePages, ...site.scripts];
  const links = [...liveLinks, ...site.scripts.map((script) => linkToScript(script, liveLinks))];

  const arrange = (inBar) => {
    more.before(...links.slice(0, inBar));
    const listed = entries.slice(inBar).flatMap(({ menu }, i, rest) => {
      const heading = newElement("p", { class: "quiet" }, [menu]);
      return menu === rest[i - 1]?.menu ? [links[inBar + i]] : [heading, links[inBar + i]];
    });
    more.lastChild.replaceChildren(...listed);
    const holdsCurrent = listed.some((item) => item.hasAttribute("aria-current"));
    name.textContent = holdsCurrent ? store.panel.title : "More";
    more.firstChild.classList.toggle("current", holdsCurrent);
  };
  let fittedTo = null;
  const fit = () => {
    if (fittedTo === nav.clientWidth) return;
    fittedTo = nav.clientWidth;
    arrange(links.length);
    name.textContent = store.panel.title; // The longest that it may have to say.
    const room = nav.getBoundingClientRect().right - more.offsetWidth;
    const fitting = links.filter((link) => link.getBoundingClientRect().right <= room).length;
    // With only one or two links in the bar, a reader would overlook the rest.
    arrange(fitting < 3 ? 0 : Math.min(fitting, links.length - 1, MOST_IN_BAR));
  };
  arrange(0);
  const sizes = new ResizeObserver(fit);
  sizes.observe(nav);
  store.on("rest", fit);
  store.listen(window, FONT_EVENT, () => {
    fittedTo = null;
    fit();
  });
  store.signal.addEventListener("abort", () => sizes.disconnect());
}
