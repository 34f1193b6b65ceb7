/* eslint no-unused-vars: ["error", { varsIgnorePattern: "addFrame|connect" }] */
// Looks after a figure's frame from the page around it. The other end is figure.js, in the host.

const THEME_EVERY_MS = 500;

// The values must be in the frame's name before it starts to load.
function addFrame(parent, html, query) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const frame = template.content.firstChild;
  frame.name = query;
  return parent.appendChild(frame);
}

// Light text means a dark theme. Every notebook and app has its own way to say so, but all of them set the colour.
function themeAround(frame) {
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.fillStyle = getComputedStyle(frame).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return (red + green + blue) / 3 > 128 ? "dark" : "light";
}

// Fits the frame's height, passes the theme on, and calls `onRest(query, byUser)` when the figure comes to rest.
function connect(frame, onRest = () => {}) {
  const listening = new AbortController();
  const send = (message) => frame.contentWindow?.postMessage({ normnorm: "figure", ...message }, "*");
  let query = frame.name;
  let colour;

  // No event tells of a change to an inherited colour.
  const watching = setInterval(() => {
    const now = getComputedStyle(frame).color;
    if (now && now !== colour) send({ theme: themeAround(frame) });
    colour = now;
  }, THEME_EVERY_MS);
  addEventListener(
    "message",
    ({ source, data }) => {
      if (!source || source !== frame.contentWindow) return;
      if (data.normnorm === "height" && data.height) frame.style.height = `${data.height}px`;
      // A browser reloads a frame that is moved, and new values may come while it loads.
      if (data.normnorm === "loaded") send({ theme: themeAround(frame), query });
      if (data.normnorm === "rest") onRest((query = data.query), data.byUser);
    },
    { signal: listening.signal },
  );

  return {
    open(wanted) {
      if (wanted !== query) send({ query: (query = wanted) });
    },
    close() {
      listening.abort();
      clearInterval(watching);
    },
  };
}
