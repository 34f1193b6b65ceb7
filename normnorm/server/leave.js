// Streamlit's menu or a link has chosen a live page. This loads that page, which ends the Streamlit session.
// With no values of its own, the link opens the page as the user left it: see host/page/menu.js.

export default function ({ data: path }) {
  const address = new URL(`./${path ?? ""}${location.search}`, location.href);
  let asLeft;
  try {
    asLeft = JSON.parse(sessionStorage.getItem("normnorm menu"))[address.href];
  } catch {
    /* No live page was opened before, or the browser refuses storage. */
  }
  location.replace(asLeft ?? address);
}
