// A chosen file or pasted text stays in this page's memory; the state holds only a name for it.
function bindLoaders(store, files) {
  for (const element of store.all("[data-load]")) {
    const isPicker = element.type === "file";
    element.addEventListener(isPicker ? "change" : "click", () => {
      const { key, limit, sets } = store.read(element.dataset.load);
      const file = isPicker ? element.files[0] : new File([store.all(element.dataset.from)[0].value], element.dataset.as);
      if (isPicker) element.value = ""; // So that choosing the same file again, once mended, is a change.
      if (!file) return;
      const refuse = (why) => showAlert(store.root, [fill(store.panel.words[why], { name: file.name, limit })]);
      if (file.size > limit * 2 ** 20) return refuse("too_large");
      const reader = Object.assign(new FileReader(), { onerror: () => refuse("unreadable") });
      reader.onload = () => {
        const name = `file ${Math.random()}`;
        files.set(name, { name: file.name, typed: !isPicker, base64: reader.result.split(",")[1] ?? "" });
        store.change({ ...sets, [key]: name });
      };
      reader.readAsDataURL(file);
    });
  }
}
