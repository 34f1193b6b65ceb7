// Writes the sheet's values into the page, always as text.

function bindMarkup(store) {
  // In a drag, text that is off the screen waits: laying it out would take a good part of each frame.
  const offScreen = new Set();
  const sights = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) offScreen[isIntersecting ? "delete" : "add"](target);
  });
  store.all(".more > *").forEach((block) => sights.observe(block));
  store.signal.addEventListener("abort", () => sights.disconnect());

  for (const element of store.all("[data-live]")) {
    const block = element.closest(".more > *");
    for (const [name, signal] of Object.entries(JSON.parse(element.dataset.live))) {
      const text = name === "text" && element.appendChild(document.createTextNode(""));
      const waits = () => text && store.held && offScreen.has(block);
      watch(store, () => (waits() ? text.data : store.read(signal)), (value) => {
        if (text) text.data = value ?? "";
        else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
        else element.setAttribute(name, value);
      });
    }
  }
}

function showAlert(root, messages) {
  const notice = root.querySelector(".notice");
  const text = messages.join("\n");
  if (notice.firstChild.textContent === text) return;
  const alert = Object.assign(document.createElement("p"), { textContent: text, role: text ? "alert" : null });
  notice.firstChild.replaceWith(alert);
  notice.hidden = !text;
}
