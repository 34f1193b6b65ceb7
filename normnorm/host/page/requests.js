// Questions for Python. One that is no longer wanted is called off, and one that finds no server is asked again.

import { fromBase64, pause } from "./browser.js";
import { onClick, attributeBinders } from "./markup.js";
import { download } from "../chart/saving.js";
import { same } from "../state/formulas.js";
import { site } from "./site.js";

export const RETRY_MS = 2000;

// For the module that uploads: (store, id, signal) => a promise that the file with that id has been sent again.
export const files = { send: null };

// Gives the server's reply with its `status`, which is 0 where no server answered.
export async function post(path, body, signal) {
  try {
    const response = await fetch(`${site.root}nn/${path}`, { method: "POST", body, signal });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0 };
  }
}

function markUp(store) {
  store.update({ server: "up" });
  if (store.message === store.panel.words.offline) store.alert();
}

// This goes on even if no question is waiting, so that the page never says that the server is away when it is back.
export async function markDownUntilBack(store) {
  if (store.state.server === "down") return;
  store.update({ server: "down" });
  while (!store.signal.aborted && store.state.server === "down") {
    await pause(RETRY_MS);
    if ((await post("ask/ping", "", store.signal)).status) markUp(store);
  }
}

async function askOnce(store, name, values, signal) {
  const reply = await post(`ask/${store.panel.name}/${name}`, JSON.stringify(values), signal);
  if (signal.aborted) return reply;
  if (reply.status) markUp(store);
  else markDownUntilBack(store);
  return reply;
}

// Gives {answer} or {error}, or nothing if it is called off.
async function askUntilAnswered(store, name, values, signal) {
  let busyNotice = null;
  while (!signal.aborted) {
    const reply = await askOnce(store, name, values, signal);
    if (reply.status !== 200) {
      if (reply.error) store.alert((busyNotice = reply.error));
      await pause(RETRY_MS);
    } else if (reply.missing) {
      const sent = await files.send(store, reply.missing, signal);
      if (sent?.error) return sent;
    } else {
      if (store.message === busyNotice) store.alert(); // A notice about something else stays.
      return reply;
    }
  }
}

export function bindRequests(store) {
  for (const { name, values, wanted, reply, refused } of store.panel.requests) {
    let underWay = null;
    store.signal.addEventListener("abort", () => underWay?.control.abort());
    store.on("rest", async () => {
      const asked = store.read(wanted) ? store.read(values) : null;
      if (same(asked, underWay?.asked ?? null)) return;
      underWay?.control.abort();
      const request = (underWay = asked && { asked, control: new AbortController() });
      if (!request) return;
      const prepared = store.panel.prepared?.find((run) => run.name === name && same(run.values, asked));
      if (!prepared && store.state.server === "none") return;
      const result = prepared ?? (await askUntilAnswered(store, name, asked, request.control.signal));
      if (!result || request !== underWay) return;
      underWay = null;
      if (result.error) store.alert(result.error);
      store.update(
        result.error
          ? { [refused]: { asked, error: result.error } }
          : { [reply]: { asked, answer: result.answer }, [refused]: null },
      );
    });
  }
}

attributeBinders.download = onClick(async ({ element, store, value }) => {
  const { name, values } = value();
  element.setAttribute("aria-busy", "true");
  const reply = await askOnce(store, name, values, store.signal);
  element.removeAttribute("aria-busy");
  if (store.signal.aborted) return;
  if (!reply.answer) return store.alert(reply.error ?? store.panel.words.offline);
  const { name: file, text, base64 } = reply.answer;
  download(file, text ?? fromBase64(base64), "application/octet-stream");
});
