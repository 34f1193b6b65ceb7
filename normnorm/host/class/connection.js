// A browser's connection to its room, by long polling: one request at a time, which the server holds open until there is news.

import { post } from "../page/requests.js";

const GRACE_SECONDS = 6; // A reply that is this much later than the wait asked for means a lost connection.
const BETWEEN_POLLS_MS = 20;
export const ROOM_ENDED = 410;

export async function postToRoom(path, message = {}, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), ((message.wait ?? 0) + GRACE_SECONDS) * 1000);
  const reply = await post(path, JSON.stringify(message), controller.signal);
  clearTimeout(timer);
  return reply;
}

export class RoomConnection {
  #request = null;
  #timer = null;
  #closing = new AbortController();

  constructor(path, message, receive) {
    Object.assign(this, { path, message, receive });
    const { signal } = this.#closing;
    addEventListener("online", () => this.poll(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.poll(), { signal });
  }

  // Cancels any request that is waiting, and sends the current message.
  async poll() {
    this.#cancel();
    if (this.#closing.signal.aborted) return;
    const request = (this.#request = new AbortController());
    const reply = await postToRoom(this.path, this.message(), request);
    if (request !== this.#request) return;
    // The pause is random, so that a whole class does not come back at one instant.
    this.#timer = setTimeout(() => this.poll(), reply.status === 200 ? BETWEEN_POLLS_MS : 500 + 1500 * Math.random());
    this.receive(reply);
  }

  close() {
    this.#closing.abort();
    this.#cancel();
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#request?.abort();
    this.#request = null;
  }
}
