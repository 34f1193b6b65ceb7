// Joins the teacher's page to its class. The class belongs to the tab, and takes answers on any page.

import { isOnThisComputer } from "../page/address.js";
import { postToRoom } from "./connection.js";
import { findRecord, newerRecord, recordKey, recordsOf, saveRecord } from "./record.js";
import { LiveClass } from "./room.js";
import { onClick, attributeBinders } from "../page/markup.js";
import { addressFor, keep, recall } from "../state/memory.js";
import { go } from "../page/navigation.js";
import { Picture, behaviours } from "../page/picture.js";
import { download } from "../chart/saving.js";
import { same } from "../state/formulas.js";
import { loadPanel, site } from "../page/site.js";
import { watcher } from "../state/store.js";
import { bringData } from "../reading/uploads.js";

const RESULTS_DELAY_MS = 700; // Each new board goes to every phone, so results wait for a pause in the answers.
const REHEARSAL_TICK_MS = 45;

let live = null;
const showNothing = () => {};
let showClass = showNothing;

export const runningClass = () => live;

// A lesson's question: {title, premise, prompt, choices, answer, tolerance, explanation, picture: {page, before, after}}.
export function askTheClass(question) {
  live.record.asked = { ...question, from: location.href };
  live.save();
  go(addressFor("class"));
}

// The tab keeps its own copy of the record, marked `isInUse` until the page is left. A tab that opens with a marked
// copy is a duplicate, and the class stays where it is.
function run(record) {
  const started = new LiveClass(record, () => {
    live = started.isOver ? null : started;
    if (live) keep("class", { record: live.record, isInUse: Boolean(live.connection) });
    else if (started.hasEnded) keep("class", {});
    showClass();
  });
  started.save();
  started.connection?.poll();
}

// An earlier release kept the bare record.
const ownCopy = (kept = recall("class")) => (kept.code ? kept : kept.record);

// Runs the class that this tab had, unless it has been erased or another tab has it.
export function resumeOwnClass() {
  const own = !live && ownCopy();
  if (!own) return;
  const record = newerRecord("class", own.code, own);
  // eslint-disable-next-line compat/compat -- Chrome alone discards a tab with no pagehide, and says so here.
  const isFree = !recall("class").isInUse || document.wasDiscarded;
  if (!record) keep("class", {});
  else if (record === own && isFree) run(own);
}

function resume(code) {
  const [stored, record] = [findRecord("class", code), newerRecord("class", code, ownCopy())];
  // This tells the other tabs to release the class. Even a full storage has room for what it already holds.
  if (stored && saveRecord("class", stored)) record.saved = stored.saved;
  if (record) run(record);
}

behaviours.push(({ isPage }) => isPage && resumeOwnClass());
addEventListener("pageshow", ({ persisted }) => persisted && resumeOwnClass());
addEventListener("pagehide", () => {
  if (live?.connection) keep("class", { record: live.record });
  live?.release(); // If the Back button revives this page, the class may have gone on without it.
});

addEventListener("storage", ({ key }) => {
  if (live && key === recordKey("class", live.record.code)) live.release();
  if (live) return;
  resumeOwnClass();
  showClass();
});

// Where phones can find this app: where this browser did, unless that is this computer's name for itself.
function addresses(hosts) {
  const onNetwork = hosts.map((host) => `http://${host}${new URL(site.root).pathname}`);
  const found = new Set(isOnThisComputer() ? onNetwork : [site.root, ...onNetwork]);
  return { addresses: found.size ? [...found] : [site.root], local: !found.size };
}

// The classes that this browser has started and not ended, and whether each was once in this tab.
function classesLeft() {
  const own = ownCopy();
  const records = new Map([...recordsOf("class"), ...(own ? [own] : [])].map((record) => [record.code, record]));
  return [...records.values()].map(({ code, board }) => ({ code, name: board.name, wasHere: code === own?.code }));
}

function classForPage() {
  if (!live) return { room: null, answers: [], left: classesLeft() };
  const { code, secret, hosts, students, answers } = live.record;
  const room = {
    code,
    rehearsal: !secret,
    joined: Object.keys(students).length,
    trouble: live.trouble,
    stored: live.isStored,
  };
  return { room: { ...room, ...(secret && addresses(hosts)) }, answers, left: [] };
}

// The element's other attributes are the formulas that parts/live_class/desk.py describes.
attributeBinders.classDesk = (element, store) => {
  if (!store.isPage) return;
  const desk = (name) => store.read(Number(element.dataset[name]));
  const post = () => live?.post({ ...desk("board"), results: desk("results") });
  let shown, board, results, timer; // The class that the page shows, and its board and results at the last draw.

  showClass = () => {
    const settings = live !== shown && (live ? { ...desk("blank"), ...live.record.settings } : desk("blank"));
    if (settings) board = null; // Another class must be sent its board afresh.
    shown = live;
    store.update({ ...settings, ...classForPage() });
  };

  const rehearsal = setInterval(() => {
    if (!live || live.connection) return;
    const { round } = live.record.board;
    const next = live.record.answers.filter((answer) => answer[2] === round).length;
    const student = round === null ? Object.keys(live.record.students).length : next;
    const values = desk("simulated")[student];
    if (!values || (round !== null && !live.record.board.open.includes(round))) return;
    live.take(student, { revision: Date.now(), answers: [[round, ...values]] });
    live.save();
  }, REHEARSAL_TICK_MS);

  store.signal.addEventListener("abort", () => {
    post();
    clearInterval(rehearsal);
    clearTimeout(timer);
    showClass = showNothing; // A function made here would keep the closed page alive.
  });

  return () => {
    if (live !== shown) return showClass();
    if (!live) return;
    const { record } = live;
    if (record.asked) {
      store.update({ asked: record.asked });
      record.asked = null;
      return store.update(desk("asking"));
    }
    if (store.state.leaving) {
      go(store.state.leaving);
      return store.update({ leaving: null });
    }
    if (!store.held && !same(record.settings, desk("settings"))) {
      record.settings = desk("settings");
      live.save();
    }
    if (board !== desk("board")) post();
    else if (results !== desk("results")) {
      clearTimeout(timer);
      timer = setTimeout(post, RESULTS_DELAY_MS);
    }
    [board, results] = [desk("board"), desk("results")];
  };
};

attributeBinders.classPicture = (holder, store, read, formula) => {
  let picture = null;
  store.signal.addEventListener("abort", () => picture?.close());
  return watcher(
    () => read(Number(formula)),
    async ([page, query]) => {
      const panel = await loadPanel(page);
      picture?.close();
      if (!store.signal.aborted) picture = new Picture(holder, panel, query);
    },
  );
};

attributeBinders.classStart = onClick(async ({ element, store, attribute }) => {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  const { code, secret, hosts, error } = await postToRoom("rooms");
  element.removeAttribute("aria-busy");
  if (!code) store.alert(error ?? attribute);
  else if (!live) run({ code, secret, hosts });
});
attributeBinders.classRehearse = onClick(() => run({ code: "rehearsal" }));
attributeBinders.classResume = onClick(({ value }) => resume(value()));
attributeBinders.classEnd = onClick(() => live.end());
attributeBinders.classSave = onClick(({ value }) => download(...value(), "text/csv"));
attributeBinders.classData = onClick(({ value }) => bringData(...value()));
