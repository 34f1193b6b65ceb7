// The link is the only store: reads it, keeps the address bar current, and leads to the other pages.

const CLOUD_FRAME = "/~/+/"; // Where Streamlit Community Cloud shows an app, inside its own page.
const PAGE_KEY = "normnorm"; // In the address of a page that frames us: which of our pages its query is for.

function readQuery(panel, search, start) {
  const query = new URLSearchParams(search);
  const values = { ...start };
  const messages = [];
  const linked = Object.values(panel.controls).filter(({ key, linked }) => linked && query.has(key));
  // An example supplies the values that the link leaves out.
  for (const { key, sets } of linked) Object.assign(values, sets?.[query.get(key)]);
  for (const control of linked) {
    const read = readValue(query.get(control.key), control, panel.words, "linked", values[control.key]);
    if (read.message) messages.push(read.message);
    else values[control.key] = read.value;
  }
  return { values: { ...values, refit: false }, messages };
}

const toQuery = (values) => new URLSearchParams(Object.entries(values).map(([key, v]) => [key, writeValue(v)]));

// The window that frames this one, if it is of the same origin and can therefore hand a link back to us.
const outerWindow = () => (window.frameElement && /^https?:/.test(parent.location.href) ? parent : null);

class Address {
  constructor(panel, isSite) {
    const own = isSite ? /[^/]*$/ : new RegExp(`/*(${panel.path})?/*$`);
    const folder = location.pathname.replace(own, isSite ? "" : "/");
    this.panel = panel;
    this.pathOf = (page) => folder + (isSite ? `${page || "index"}.html` : page);
    this.onCloud = location.pathname.includes(CLOUD_FRAME);
  }

  // A framing page's address is taken once: after that, the frame's own is the newer.
  takeFromOuterPage() {
    if (this.onCloud || !outerWindow() || frameElement.dataset.restored) return null;
    frameElement.dataset.restored = "yes";
    const query = new URLSearchParams(parent.location.search);
    return query.has(PAGE_KEY) ? `${this.pathOf(query.get(PAGE_KEY).replace(/\W/g, ""))}?${query}` : null;
  }

  query(store) {
    const linked = Object.values(this.panel.controls).filter((control) => control.linked);
    return toQuery(Object.fromEntries(linked.map(({ key }) => [key, store.state[key]])));
  }

  toShare(store) {
    const query = this.query(store);
    const framed = !this.onCloud && outerWindow();
    const url = new URL(framed ? parent.location.href : this.pathOf(this.panel.path), location.href);
    if (framed) url.searchParams.set(PAGE_KEY, this.panel.path);
    for (const [key, value] of query) url.searchParams.set(key, value);
    return url.href.replace(CLOUD_FRAME, "/");
  }
}

const lastCarried = new Map();

function bindAddress(store, address, go) {
  const here = location.pathname;
  const links = store.all("a[data-page]");
  let timer;
  let written = 0;
  const write = () => {
    if (store.signal.aborted || location.pathname !== here) return;
    written = performance.now();
    history.replaceState(history.state, "", `?${address.query(store)}`);
    if (address.onCloud && outerWindow()) parent.history.replaceState(parent.history.state, "", address.toShare(store));
  };
  store.on("rest", () => {
    for (const link of links) {
      const { page, carry, passes } = link.dataset;
      const values = { ...(passes === "" && lastCarried.get(page)), ...store.read(carry) };
      if (link.closest("nav")) lastCarried.set(page, values);
      link.href = `${address.pathOf(page)}?${toQuery(values)}`;
    }
    clearTimeout(timer);
    if (location.search === `?${address.query(store)}`) return;
    // Browsers refuse a flood of these: Safari, over 100 in 10 seconds.
    const wait = written + 120 - performance.now();
    if (wait > 0) timer = setTimeout(write, wait);
    else write();
  });
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      write();
      if (link.dataset.page !== store.panel.path) go(link.href);
    });
  }
}
