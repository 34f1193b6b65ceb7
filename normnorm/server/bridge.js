// Starts the host from inside Streamlit's own page, and hides that page. See frame.py.

export default async function ({ data }) {
  if (document.getElementById("normnorm")) return;
  const holder = Object.assign(document.createElement("div"), { id: "normnorm" });
  for (const theirs of document.body.children) theirs.style.display = "none";
  document.body.append(holder);
  const unpacked = new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip"));
  document.head.append(Object.assign(document.createElement("script"), { text: await new Response(unpacked).text() }));
}
