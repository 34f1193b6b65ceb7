// A student's side of a live class. The phone keeps its own answers, and repeats them until the teacher has them.

import { randomName } from "./browser.js";
import { ROOM_ENDED, RoomLine } from "./class-line.js";
import { eraseRecord, findRecord, saveRecord } from "./class-record.js";
import { wirings } from "./markup.js";
import { watcher } from "./store.js";
import { readNumber } from "./numbers.js";

const NO_RECEIPT = { revision: -1, answers: [] };

class Seat {
  #isConnected = false;

  constructor(code, show) {
    const sheet = { revision: 0, answers: [] };
    const unused = { code, phone: randomName(), seal: "", version: -1, board: null, sheet, receipt: NO_RECEIPT };
    this.record = findRecord("phone", code) ?? unused;
    this.show = show;
    this.line = new RoomLine(`rooms/${code}/phone`, () => this.#message(), (reply) => this.#receive(reply));
    this.line.call();
    this.#tell({ trouble: null, ended: false });
  }

  send(answer) {
    this.#catchUp();
    const { sheet, board } = this.record;
    const others = sheet.answers.filter(([round]) => round !== answer[0] && board.rounds.includes(round));
    this.record.sheet = { revision: sheet.revision + 1, answers: [...others, answer] };
    saveRecord("phone", this.record);
    this.line.call();
    this.#tell();
  }

  // A second scan opens a second tab, which is the same student.
  #catchUp() {
    const sheet = findRecord("phone", this.record.code)?.sheet;
    if (sheet?.revision > this.record.sheet.revision) this.record.sheet = sheet;
  }

  #message() {
    const { phone, seal, version, sheet, receipt } = this.record;
    // While an answer is on its way, a dead connection should be found out soon.
    const wait = receipt.revision < sheet.revision ? 3 : 20;
    return { phone, seal, version, sheet, confirmed: receipt.revision, wait: this.#isConnected || !seal ? wait : 0 };
  }

  #receive({ status, error, ...news }) {
    this.#isConnected = status === 200;
    this.#catchUp();
    if (status === ROOM_ENDED) {
      this.line.close();
      eraseRecord("phone", this.record.code);
      return this.show({ board: null, sheet: null, receipt: null, trouble: null, ended: true });
    }
    if (!this.#isConnected) return this.#tell({ trouble: status === 404 && this.record.seal ? "" : (error ?? "") });
    // A restarted server has no receipts, but what the teacher held is still held.
    const receipt = news.receipt.revision < this.record.receipt.revision ? this.record.receipt : news.receipt;
    saveRecord("phone", Object.assign(this.record, news, { receipt }));
    this.#tell({ trouble: null });
  }

  #tell(more) {
    const { board, sheet, receipt } = this.record;
    this.show({ board, sheet, receipt, ...more });
  }
}

const seats = new WeakMap();

// The page gives the `code`, once it is whole; the `round`; and what a `fresh` round sets.
wirings.classSeat = (_element, store, read, formula) => {
  if (!store.isPage) return;
  const given = (name) => read(Number(formula))[name];
  const leave = () => seats.get(store)?.line.close();
  store.signal.addEventListener("abort", leave);
  const join = watcher(() => given("code").toUpperCase(), (code) => {
    leave();
    if (code) seats.set(store, new Seat(code, (values) => store.update(values)));
    else store.update({ board: null, trouble: null, ended: false });
  });
  const begin = watcher(() => given("round"), () => store.update(given("fresh")));
  return () => {
    join();
    begin();
  };
};

wirings.classSend = (form, store, read, formula) =>
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.activeElement.blur(); // Puts the keyboard away, so that the reply can be seen.
    store.update({ reading: readNumber(read(Number(formula)).typed) });
    const { answer } = read(Number(formula));
    if (answer) seats.get(store).send(answer);
  });
