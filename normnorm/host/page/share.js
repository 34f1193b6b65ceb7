// The card that shares a page: as a link, a QR code, or code to embed.

import { isOnThisComputer, linkToShare, ownLink } from "./address.js";
import { newElement } from "./browser.js";
import { onClick, attributeBinders } from "./markup.js";
import { partLabel, partsInUse } from "./parts.js";
import { loadLibrary, site } from "./site.js";
import { toQuery } from "../reading/values.js";

const LONGEST_QR = 2900;

// Gives whether it worked. A classroom's plain-HTTP address has no Clipboard API, and Safari copies only a selection.
async function copyText(text) {
  const focused = document.activeElement;
  const box = newElement("textarea", { readonly: "", class: "unseen" }, [text]);
  // Under an open dialog, all else is inert and cannot be selected.
  (
    focused.closest("dialog, .nn") ??
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.querySelector(".nn")
  ).append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const copied = document.activeElement === box && document.execCommand("copy");
  box.remove();
  focused.focus({ preventScroll: true });
  return (
    copied ||
    Boolean(
      await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ),
    )
  );
}

attributeBinders.copy = onClick(async ({ element, store, value }) => {
  if (!(await copyText(value()))) return store.alert(store.panel.words.uncopied);
  element.classList.add("done");
  setTimeout(() => element.classList.remove("done"), 1500);
});

// `how` is "copy", "qr" or "embed".
export async function share(store, how, link = linkToShare(store)) {
  const [card] = store.all(".share");
  const [box, status, picture, embedding] = ["[readonly]", "[role=status]", "img", ".embedding"].map((part) =>
    card.querySelector(part),
  );
  const { words } = store.panel;
  const drawable = how === "qr" && link.length <= LONGEST_QR;
  const qr = drawable && (await loadLibrary("page/qr.js"));
  if (drawable && !qr) return store.alert(words.offline);
  card.classList.toggle("large", drawable);
  Object.assign(picture, { hidden: !drawable }, drawable && { src: qr.qrImage(link) });
  embedding.hidden = how !== "embed";
  if (how === "embed") listParts(store, card);
  box.value = how === "embed" ? embedCode(store) : link;
  status.textContent = how === "qr" && !drawable ? words.too_long : "";
  if (!card.open) card.showModal();
  if (how === "copy") status.textContent = (await copyText(link)) ? words.copied : words.uncopied;
  box.select();
}

const tickedParts = (store) => store.all(".parts input:checked").map((box) => box.value);

function listParts(store, card) {
  const [ticked, { controls }] = [tickedParts(store), store.panel];
  const offered = partsInUse(store).filter((part) => !controls[part] || controls[part].range);
  const choices = offered.map((part) => {
    const choice = card.querySelector("template").content.firstChild.cloneNode(true);
    Object.assign(choice.firstChild, { value: part, checked: ticked.includes(part) });
    choice.lastChild.textContent = partLabel(store, part);
    return choice;
  });
  card.querySelector(".parts").replaceChildren(...choices);
}

function embedCode(store) {
  const parts = tickedParts(store);
  const link = ownLink(store, toQuery({ embed: true, present: false, show: parts.join(",") }));
  const height = parts.length ? 400 + 60 * Math.max(parts.length - 2, 0) : 720;
  const attributes = { src: link, width: "100%", height, title: store.panel.title, style: "border: 0" };
  return newElement("iframe", attributes).outerHTML;
}

// `data-with` may hold values that the link has in place of the page's own.
attributeBinders.share = onClick(({ element, store, attribute, read }) =>
  share(store, attribute, linkToShare(store, toQuery(element.dataset.with ? read(Number(element.dataset.with)) : {}))),
);

export function bindSharing(store) {
  if (site.single_file)
    return store
      .all("[data-share], [data-add-picture], nav, .start")
      .forEach((element) => element.classList.add("absent"));
  const [card] = store.all(".share");
  const [box, status, parts] = ["[readonly]", "[role=status]", ".parts"].map((part) => card.querySelector(part));
  card.querySelector(".note").hidden = !isOnThisComputer();
  card.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    const isOutside = target === card && (clientX < left || clientX > right || clientY < top || clientY > bottom);
    if (isOutside || target.matches("[data-close]")) card.close();
  });

  parts.addEventListener("change", () => (box.value = embedCode(store)));
  card.querySelector(".embedding .primary").addEventListener("click", async () => {
    status.textContent = store.panel.words[(await copyText(box.value)) ? "embedded" : "uncopied"];
  });
}
