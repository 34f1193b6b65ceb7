// A student's side of a live class. The phone keeps its own answers, and repeats them until the teacher has them.

import { randomName } from "../page/browser.js";
import { ROOM_ENDED, RoomConnection } from "./connection.js";
import { eraseRecord, findRecord, newerRecord, saveRecord } from "./record.js";
import { attributeBinders } from "../page/markup.js";
import { watcher } from "../state/store.js";
import { readNumber } from "../reading/numbers.js";

const NO_RECEIPT = { revision: -1, answers: [] };

// Where storage is full or blocked, the record lasts through a reload in the tab's history.
const keepInHistory = (seat) => history.replaceState({ ...history.state, seat }, "");

// Both lists, with the newer answer for a round that is in both.
const withNewer = (answers, newer) => [
  ...answers.filter(([round]) => !newer.some(([other]) => other === round)),
  ...newer,
];

class Seat {
  #isConnected = false;

  constructor(code, show) {
    const sheet = { revision: 0, answers: [] };
    // `seal` is the room's id, which the server gives as the phone joins.
    const newRecord = { code, phone: randomName(), seal: "", version: -1, board: null, sheet, receipt: NO_RECEIPT };
    this.record = newerRecord("phone", code, history.state?.seat) ?? newRecord;
    this.show = show;
    this.connection = new RoomConnection(
      `rooms/${code}/phone`,
      () => this.#message(),
      (reply) => this.#receive(reply),
    );
    this.connection.poll();
    this.#showRecord({ trouble: null, ended: false });
  }

  send(answer) {
    this.#readOtherTabs();
    const { revision, answers } = this.record.sheet;
    this.record.sheet = { revision: revision + 1, answers: withNewer(answers, [answer]), sentAt: Date.now() };
    this.#save();
    this.connection.poll();
    this.#showRecord();
  }

  #save() {
    if (!saveRecord("phone", this.record)) keepInHistory(this.record);
  }

  // A second scan opens a second tab, which is the same student.
  #readOtherTabs() {
    const stored = findRecord("phone", this.record.code);
    for (const part of ["sheet", "receipt"]) {
      if (stored?.[part].revision > this.record[part].revision) this.record[part] = stored[part];
    }
  }

  #message() {
    const { phone, seal, version, board, receipt } = this.record;
    const { revision, answers, sentAt = Date.now() } = this.record.sheet;
    // The phone keeps its answers to every round, since the teacher may return to one, but sends only the current ones.
    const sheet = {
      revision,
      answers: answers.filter((answer) => answer === answers.at(-1) || board.rounds.includes(answer[0])),
    };
    const age = (Date.now() - sentAt) / 1000;
    // While an answer is on its way, a lost connection should be noticed soon.
    const wait = receipt.revision < sheet.revision ? 3 : 20;
    return {
      phone,
      seal,
      version,
      sheet,
      age,
      confirmed: receipt.revision,
      wait: this.#isConnected || !seal ? wait : 0,
    };
  }

  #receive({ status, error, ...news }) {
    this.#isConnected = status === 200;
    this.#readOtherTabs();
    if (status === ROOM_ENDED) {
      this.connection.close();
      eraseRecord("phone", this.record.code);
      keepInHistory(null);
      return this.show({ board: null, sheet: null, receipt: null, trouble: null, ended: true });
    }
    if (!this.#isConnected)
      return this.#showRecord({ trouble: status === 404 && this.record.seal ? "" : (error ?? "") });
    // A restarted server has no receipts, but what the teacher held is still held.
    const held = this.record.receipt;
    const receipt =
      news.receipt.revision < held.revision
        ? held
        : { ...news.receipt, answers: withNewer(held.answers, news.receipt.answers) };
    Object.assign(this.record, news, { receipt });
    this.#save();
    this.#showRecord({ trouble: null });
  }

  #showRecord(more) {
    const { board, sheet, receipt } = this.record;
    this.show({ board, sheet, receipt, ...more });
  }
}

const seats = new WeakMap();

// The page gives the `code`, once it is whole; the `round`; and what a `fresh` round sets.
attributeBinders.classSeat = (_element, store, read, formula) => {
  if (!store.isPage) return;
  const given = (name) => read(Number(formula))[name];
  const leave = () => seats.get(store)?.connection.close();
  store.signal.addEventListener("abort", leave);
  const join = watcher(
    () => given("code").toUpperCase(),
    (code) => {
      leave();
      if (code) seats.set(store, new Seat(code, (values) => store.update(values)));
      else store.update({ board: null, trouble: null, ended: false });
    },
  );
  const begin = watcher(
    () => given("round"),
    () => store.update(given("fresh")),
  );
  return () => {
    join();
    begin();
  };
};

attributeBinders.classSend = (form, store, read, formula) =>
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.activeElement.blur(); // Puts the keyboard away, so that the reply can be seen.
    store.update({ reading: readNumber(read(Number(formula)).typed) });
    const { answer } = read(Number(formula));
    if (answer) seats.get(store).send(answer);
  });
