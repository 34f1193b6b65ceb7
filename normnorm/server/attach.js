// Community Cloud's outer page listens for Streamlit's front end. So there, that is loaded in a hidden frame once
// our page has loaded, and their messages are passed on, but for those that would rewrite the address or the look.

if (parent !== window && location.pathname.includes("/~/+/"))
  addEventListener("load", () => {
    const frame = Object.assign(document.createElement("iframe"), { src: "./?streamlit=attach", title: "Streamlit" });
    frame.style.display = "none";
    addEventListener("message", ({ source, origin, data }) => {
      if (!data?.stCommVersion || origin !== location.origin || /QUERY|PAGE|HASH|THEME/.test(data.type)) return;
      if (source === parent) frame.contentWindow.postMessage(data, origin);
      else if (source === frame.contentWindow) parent.postMessage(data, origin);
    });
    document.body.append(frame);
  });
