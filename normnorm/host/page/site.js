// What the server or the export says of this copy of normnorm: its pages, and where they are.
// `pages` are the live pages, and `scripts` the Streamlit pages.

export const site = { pages: [], scripts: [], panels: {}, opening: {} };

export function configure(config) {
  Object.assign(site, config, { panels: { ...site.panels, ...config.panels } });
  if (!site.single_file) site.root = new URL(config.root, location.href).href; // A page alone may have no address.
}

export const entryOf = (name) => site.pages.find((entry) => entry.name === name);

export function addressOf(name) {
  const { path } = entryOf(name);
  return site.root + (site.site ? `${path || "index"}.html` : path);
}

// The page whose address this is, if any.
export function pageAt(url) {
  const path = new URL(url, location.href).pathname
    .slice(new URL(site.root).pathname.length)
    .replace(/(index)?\.html$|\/+$/, "");
  return site.pages.find((entry) => entry.path === path)?.name;
}

export const define = (panel) => (site.panels[panel.name] = panel);

const loading = new Map();

// By a script element, which unlike fetch also works from file://. It resolves even if the script fails to load.
function loadScript(path) {
  if (!loading.has(path)) {
    const script = Object.assign(document.createElement("script"), { src: `${site.root}nn/${path}.js?${site.stamp}` });
    const ended = new Promise((end) => document.head.append(Object.assign(script, { onload: end, onerror: end })));
    const forget = () => {
      script.remove();
      loading.delete(path);
    };
    loading.set(path, ended.then(forget));
  }
  return loading.get(path);
}

export async function loadPanel(name) {
  if (!site.panels[name]) await loadScript(`pages/${name}`);
  if (!site.panels[name]) throw new Error(`The page ${name} did not load.`);
  return site.panels[name];
}

// Gives a library, or the exports of a module that is not in the runtime. If it did not load, it gives undefined.
export async function loadLibrary(name) {
  if (!(name in normnormLibraries)) await loadScript(`libraries/${name.replace(/\.js$/, "")}`);
  return normnormLibraries[name];
}
