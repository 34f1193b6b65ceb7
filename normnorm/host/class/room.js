// A live class, as the teacher's browser holds it. It is the only full copy: the server's room is rebuilt from it.

import { ROOM_ENDED, RoomConnection, postToRoom } from "./connection.js";
import { eraseRecord, saveRecord, upgradedClass } from "./record.js";
import { same } from "../state/formulas.js";

export class LiveClass {
  trouble = null;
  isOver = false; // In this tab.
  hasEnded = false;
  isStored = true;
  #receipts = {};
  #isConnected = false;
  #wantsAllSheets = true; // The record may be older than the room, so the first request asks for every sheet.

  // A record with no secret is a rehearsal, which has no room.
  constructor(record, changed) {
    // `students` gives each phone's number and last revision. An answer is [serial, student, round, ...values].
    // `closed` gives the time at which each round last stopped taking answers.
    const empty = {
      hosts: [],
      settings: {},
      version: 0,
      board: { open: [] },
      closed: {},
      students: {},
      serial: 0,
      answers: [],
    };
    this.record = { ...empty, ...upgradedClass(record), format: 2 };
    this.#raiseVersion();
    this.changed = changed;
    this.connection =
      record.secret &&
      new RoomConnection(
        `rooms/${record.code}/teacher`,
        () => this.#message(),
        (reply) => this.#receive(reply),
      );
  }

  save() {
    if (this.connection && !this.isOver) this.isStored = saveRecord("class", this.record);
    this.changed();
  }

  post(board) {
    if (same(board, this.record.board)) return;
    for (const round of this.record.board.open) if (!board.open.includes(round)) this.record.closed[round] = Date.now();
    this.record.board = board;
    this.#raiseVersion();
    this.save();
    this.connection?.poll();
  }

  // Takes what is new on a phone's sheet, in the rounds that were open when the student pressed Send, `age` seconds ago.
  // Gives the receipt: what is held of the sheet.
  take(phone, { revision, answers }, age = 0) {
    const { record } = this;
    const student = (record.students[phone] ??= { number: Object.keys(record.students).length + 1, revision: -1 });
    const heldIn = (round) => record.answers.find((answer) => answer[1] === student.number && answer[2] === round);
    const wasOpen = (round) => record.board.open.includes(round) || Date.now() - 1000 * age < record.closed[round];
    for (const answer of revision > student.revision ? answers : []) {
      const held = heldIn(answer[0]);
      if (answer.length < 2 || !wasOpen(answer[0]) || same(held?.slice(2), answer)) continue;
      record.answers = [
        ...record.answers.filter((other) => other !== held),
        [++record.serial, student.number, ...answer],
      ];
    }
    student.revision = Math.max(student.revision, revision);
    return { revision, answers: answers.map(([round]) => heldIn(round)?.slice(2)).filter(Boolean) };
  }

  // Stops here, and leaves the class to another tab.
  release() {
    this.isOver = true;
    this.connection?.close();
    this.changed();
  }

  end() {
    const { code, secret } = this.record;
    eraseRecord("class", code);
    this.hasEnded = true;
    this.release();
    if (!secret) return;
    const ending = new RoomConnection(
      `rooms/${code}/end`,
      () => ({ secret }),
      ({ status }) => status && ending.close(),
    );
    ending.poll();
  }

  // Phones take only a higher version. By the clock, it is higher even if the record has missed some boards.
  #raiseVersion() {
    this.record.version = Math.max(this.record.version + 1, Date.now());
  }

  #message() {
    const { secret, version, board } = this.record;
    return {
      secret,
      version,
      board,
      receipts: this.#receipts,
      afresh: this.#wantsAllSheets,
      wait: this.#isConnected ? 10 : 0,
    };
  }

  #receive({ status, error, sheets = {}, ages = {} }) {
    if (status === ROOM_ENDED) return this.end();
    if (status === 200 && !this.#isConnected) this.#findHosts();
    this.#isConnected = status === 200;
    if (this.#isConnected) this.#wantsAllSheets = false;
    this.trouble = this.#isConnected ? null : (error ?? "");
    this.#receipts = Object.fromEntries(
      Object.entries(sheets).map(([phone, sheet]) => [phone, this.take(phone, sheet, ages[phone])]),
    );
    if (Object.keys(sheets).length)
      this.save(); // The answers are stored before a phone is told that they arrived.
    else this.changed();
  }

  // It asks again after each lost connection, since the server may have come back on another network.
  async #findHosts() {
    const { hosts } = await postToRoom("rooms");
    this.record.hosts = hosts ?? this.record.hosts;
    this.changed();
  }
}
