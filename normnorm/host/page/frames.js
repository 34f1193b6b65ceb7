// Living in a frame of another page: a course page's, or Streamlit Community Cloud's.

const CLOUD_FRAME = "/~/+/";
const OUR_KEY = "normnorm";

export const onCloud = () => location.pathname.includes(CLOUD_FRAME);
export const withoutCloudFrame = (href) => href.replace(CLOUD_FRAME, "/");

// The window that frames this one, if it is of the same origin and can therefore hand a link back to us.
export const outerWindow = () => (window.frameElement && /^https?:/.test(parent.location.href) ? parent : null);

export function replaceHash(hash) {
  history.replaceState(history.state, "", location.search + hash);
  if (onCloud() && outerWindow())
    parent.history.replaceState(parent.history.state, "", withoutCloudFrame(location.href));
}

// Its id, or else its place among the frames of the page.
export function frameName() {
  if (parent === window) return "";
  return (
    window.frameElement?.id || String(Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(window) + 1)
  );
}

// The framing page's address, with this frame's page and query under a key of its own.
export function outerLink(path, query) {
  const url = new URL(parent.location.href);
  const key = `${OUR_KEY}.${frameName()}`;
  const others = url.search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !pair.startsWith(`${encodeURIComponent(key)}=`));
  url.search = [...others, new URLSearchParams({ [key]: `${path}?${query}` })].join("&");
  return url.href;
}

// {path, query, hash} from the framing page's address. It is taken once: after that, the frame's own is the newer.
export function takeFromOuterPage() {
  if (onCloud() || !outerWindow() || frameElement.dataset.restored) return null;
  frameElement.dataset.restored = "yes";
  const outer = new URLSearchParams(parent.location.search);
  const own = outer.get(`${OUR_KEY}.${frameName()}`)?.match(/^(\w*)\?([^#]*)(.*)$/s);
  if (own) return { path: own[1], query: own[2], hash: own[3] };
  // Release 0.1 wrote the page under `normnorm`, and its values among the framing page's own keys.
  return outer.has(OUR_KEY) ? { path: outer.get(OUR_KEY), query: String(outer), hash: "" } : null;
}

// So that the framing page can make the frame tall enough.
export function reportHeight(element) {
  if (parent === window) return;
  new ResizeObserver(() => parent.postMessage({ normnorm: "height", height: element.scrollHeight }, "*")).observe(
    element,
  );
}
