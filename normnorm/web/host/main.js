// Shows a panel in an element. The app passes `send` and `go`; the static site passes `opening`.

let shown = null;

async function mount(root, panel, { send, go = (url) => location.assign(url), opening = "" } = {}) {
  shown?.store.close();
  root.innerHTML = panel.html; // Written by Python from constants; users' text enters only as text nodes.
  document.title = `${panel.title} · normnorm`;
  const store = new Store(panel, root);
  const address = new Address(panel, !send);
  const server = new Server(store, send);
  shown = { store, server };

  const outer = address.takeFromOuterPage();
  if (outer) return location.replace(outer);
  const linked = Object.values(panel.controls).filter((control) => control.linked);
  const start = readQuery(panel, opening, Object.fromEntries(linked.map((control) => [control.key, control.default])));
  const { values, messages } = readQuery(panel, location.search, start.values);

  const { files, kept } = bindKeeping(store);
  bindMarkup(store);
  bindControls(store, start.values);
  bindKeys(store);
  bindEases(store);
  bindPlayers(store);
  bindSaving(store, (shown.charts = bindCharts(store)));
  bindAddress(store, address, (url) => (store.state.server === "down" ? showAlert(root, [panel.words.offline]) : go(url)));
  bindSharing(store, address, server);
  bindLoaders(store, files);
  if (send && panel.question.length) bindQuestion(store, server, files);
  await store.open({ ...values, ...kept, server: send ? "up" : "none" }, [...start.messages, ...messages]);
  root.firstChild.dataset.ready = panel.path;
}

window.normnorm = { mount, get shown() { return shown; } };
