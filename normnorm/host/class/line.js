// A browser's line to its room: one request at a time, which the server holds open until there is news.

import { post } from "../page/requests.js";

const PATIENCE_SECONDS = 6; // Beyond the wait that was asked for. After that the connection is taken for dead.
const BETWEEN_CALLS_MS = 20;
export const ROOM_ENDED = 410;

export async function postToRoom(path, message = {}, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort(), ((message.wait ?? 0) + PATIENCE_SECONDS) * 1000);
  const reply = await post(path, JSON.stringify(message), stopper.signal);
  clearTimeout(timer);
  return reply;
}

export class RoomLine {
  #turn = null;
  #timer = null;
  #closing = new AbortController();

  constructor(path, message, receive) {
    Object.assign(this, { path, message, receive });
    const { signal } = this.#closing;
    addEventListener("online", () => this.call(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.call(), { signal });
  }

  // Drops the request under way, and says afresh what there is to say.
  async call() {
    this.#hangUp();
    if (this.#closing.signal.aborted) return;
    const turn = (this.#turn = new AbortController());
    const reply = await postToRoom(this.path, this.message(), turn);
    if (turn !== this.#turn) return;
    // The pause is random, so that a whole class does not come back at one instant.
    this.#timer = setTimeout(() => this.call(), reply.status === 200 ? BETWEEN_CALLS_MS : 500 + 1500 * Math.random());
    this.receive(reply);
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#turn?.abort();
    this.#turn = null;
  }
}
