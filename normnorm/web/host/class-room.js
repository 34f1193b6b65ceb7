// A live class, as the teacher's browser holds it. It is the only full copy: the server's room is rebuilt from it.

import { ROOM_ENDED, RoomLine, postToRoom } from "./class-line.js";
import { eraseRecord, saveRecord } from "./class-record.js";
import { same } from "./sheet.js";

export class LiveClass {
  trouble = null;
  isOver = false;
  #receipts = {};
  #isConnected = false;

  // A record with no secret is a rehearsal, which has no room.
  constructor(record, changed) {
    // `students` gives each phone's number and last revision. An answer is [serial, student, round, ...values].
    this.record = { hosts: [], settings: {}, version: 0, board: { open: [] }, students: {}, serial: 0, answers: [], ...record };
    this.changed = changed;
    this.line = record.secret && new RoomLine(`rooms/${record.code}/teacher`, () => this.#message(), (reply) => this.#receive(reply));
  }

  save() {
    if (this.line && !this.isOver) saveRecord("class", this.record);
    this.changed();
  }

  post(board) {
    if (same(board, this.record.board)) return;
    Object.assign(this.record, { board, version: this.record.version + 1 });
    this.save();
    this.line?.call();
  }

  // Takes what is new on a phone's sheet, in the rounds that are open. Gives the receipt: what is held of it.
  take(phone, { revision, answers }) {
    const { record } = this;
    const student = (record.students[phone] ??= { number: Object.keys(record.students).length + 1, revision: -1 });
    const heldIn = (round) => record.answers.find((answer) => answer[1] === student.number && answer[2] === round);
    for (const answer of revision > student.revision ? answers : []) {
      const held = heldIn(answer[0]);
      if (answer.length < 2 || !record.board.open.includes(answer[0]) || same(held?.slice(2), answer)) continue;
      record.answers = [...record.answers.filter((other) => other !== held), [++record.serial, student.number, ...answer]];
    }
    student.revision = Math.max(student.revision, revision);
    return { revision, answers: answers.map(([round]) => heldIn(round)?.slice(2)).filter(Boolean) };
  }

  // Stops here, and leaves the class to another tab.
  letGo() {
    this.isOver = true;
    this.line?.close();
    this.changed();
  }

  end() {
    const { code, secret } = this.record;
    eraseRecord("class", code);
    this.letGo();
    if (!secret) return;
    const ending = new RoomLine(`rooms/${code}/end`, () => ({ secret }), ({ status }) => status && ending.close());
    ending.call();
  }

  #message() {
    const { secret, version, board } = this.record;
    return { secret, version, board, receipts: this.#receipts, wait: this.#isConnected ? 10 : 0 };
  }

  #receive({ status, error, sheets = {} }) {
    if (status === ROOM_ENDED) return this.end();
    if (status === 200 && !this.#isConnected) this.#findHosts();
    this.#isConnected = status === 200;
    this.trouble = this.#isConnected ? null : (error ?? "");
    this.#receipts = Object.fromEntries(Object.entries(sheets).map(([phone, sheet]) => [phone, this.take(phone, sheet)]));
    if (Object.keys(sheets).length) this.save(); // Before any receipt leaves.
    else this.changed();
  }

  // Afresh after each break, since the server may have come back on another network.
  async #findHosts() {
    const { hosts } = await postToRoom("rooms");
    this.record.hosts = hosts ?? this.record.hosts;
    this.changed();
  }
}
