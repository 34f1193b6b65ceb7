// The Streamlit side of the host. Three components share it: the runtime, a page's panel, and Python's reply.

const runtime = (window.normnormRuntime ??= Promise.withResolvers());
const unzip = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));

async function start(bytes) {
  const { script, style } = await unzip(bytes).json();
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const app = document.querySelector("[data-test-connection-state]");
  const report = () => normnorm.shown?.server.connected(app.dataset.testConnectionState === "CONNECTED");
  new MutationObserver(report).observe(app, { attributeFilter: ["data-test-connection-state"] });
  runtime.resolve();
}

// Streamlit follows the address as it does for the Back button: no reload, and one history entry.
function go(url) {
  history.pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

export default async function ({ name, data, parentElement, setTriggerValue }) {
  if (name === "normnorm_runtime") {
    runtime.started ??= start(data);
  } else if (name === "normnorm_reply") {
    if (data) window.normnorm?.shown.server.receive(await unzip(data).json());
  } else if (!parentElement.dataset.mounted) {
    parentElement.dataset.mounted = "yes";
    const [panel] = await Promise.all([unzip(data).json(), runtime.promise]);
    const root = parentElement.appendChild(document.createElement("div"));
    await normnorm.mount(root, panel, { send: (message) => setTriggerValue("request", message), go });
    root.closest("main")?.scrollTo(0, 0);
  }
}
