// What any page does for a teacher. The code behind it is loaded only when it is needed.

import { pause } from "./browser.js";
import { attributeBinders } from "./markup.js";
import { behaviours } from "./picture.js";
import { RETRY_MS } from "./requests.js";
import { loadLibrary, site } from "./site.js";
import { recall } from "../state/memory.js";

// A class that this tab is running takes answers on any page.
behaviours.push(async ({ isPage, signal }) => {
  if (!isPage || site.single_file || !Object.keys(recall("class")).length) return;
  while (!signal.aborted) {
    const teacher = await loadLibrary("class/teacher.js");
    if (teacher) return teacher.resumeOwnClass();
    await pause(RETRY_MS);
  }
});

attributeBinders.addPicture = (button, store) => {
  // A page that no link can hold, such as a live class, says so with `page.offers(picture="")`.
  if ("picture" in store.panel.values) return button.classList.add("absent");

  // The slider that the teacher was last moving is the one that a student should get.
  let slider = null;
  for (const event of ["input", "keyup"]) {
    store.listen(store.root, event, ({ target }) => {
      if (store.panel.controls[target.dataset.key]?.range) slider = target.dataset.key;
    });
  }

  button.addEventListener("click", async () => {
    const adding = await loadLibrary("lesson/adding.js");
    if (store.signal.aborted) return;
    if (adding) adding.addPicture(store, slider);
    else store.alert(store.panel.words.offline);
  });
};
