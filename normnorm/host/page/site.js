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

// By a script, which unlike fetch also works from file://.
export async function loadPanel(name) {
  if (!site.panels[name]) {
    const script = Object.assign(document.createElement("script"), {
      src: `${site.root}nn/pages/${name}.js?${site.stamp ?? ""}`,
    });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror }))).finally(
      () => script.remove(),
    );
  }
  return site.panels[name];
}
