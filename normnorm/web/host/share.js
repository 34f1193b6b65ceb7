// Copies the link, and shows it as text and as a QR code.

async function copyText(text) {
  // Not the Clipboard API alone: a classroom's plain-HTTP address does not have it.
  const supply = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied || Boolean(await navigator.clipboard?.writeText(text).then(() => true, () => false));
}

function bindSharing(store, address, server) {
  const [card] = store.all(".share");
  const [box, status, picture] = ["input", "[role=status]", "img"].map((part) => card.querySelector(part));
  const isLocal = /^(|localhost|.*\.localhost|127\..*|\[::1?\]|0\.0\.0\.0)$/.test(location.hostname);
  card.querySelector(".note").hidden = !isLocal;
  for (const button of store.all("[data-share]")) {
    button.addEventListener("click", async () => {
      const link = (box.value = address.toShare(store));
      picture.hidden = true;
      status.textContent = "";
      card.showPopover();
      box.select();
      if (button.dataset.share === "copy") {
        status.textContent = store.panel.words[(await copyText(link)) ? "copied" : "uncopied"];
      } else {
        const { image } = await server.request("qr", { link });
        if (image && box.value === link) Object.assign(picture, { src: image, hidden: false });
      }
    });
  }
}
