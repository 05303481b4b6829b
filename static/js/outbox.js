// Answers wait here, in the browser's storage, until the server confirms that they are on disk.

import { call } from "./api.js";
import { format, toast } from "./dom.js";

/**
 * @typedef {{item: number, answer: string | null, settles?: boolean, suggestion?: string | null,
 *            seconds?: number}} Action
 */

const MOST_AT_ONCE = 500;
const TIMEOUT = 20_000;
const ONE_FRAME = 20; // a request would compete with drawing the next sentence

export class Outbox {
  /** More to put in each request. */
  ask = () => ({});
  /** Called with each reply. */
  receive = () => {};
  #unstored = new Map(); // where storage is full or turned off
  #again = false;
  #busy = false;
  #failure = null;
  #retry = 0;

  /** @param {HTMLElement} [status] where to say whether everything is saved */
  constructor(kind, status) {
    this.kind = kind;
    this.status = status;
    this.prefix = `itsugoro:${document.body.dataset.outbox}:${kind}:`;
    addEventListener("beforeunload", (event) => this.#unstored.size && event.preventDefault());
  }

  #names() {
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    return [...stored, ...this.#unstored.keys()].sort();
  }

  /** Oldest first, with those of other tabs and earlier visits. */
  waiting(most = Infinity) {
    const read = (name) => this.#unstored.get(name) ?? JSON.parse(localStorage.getItem(name));
    return this.#names().slice(0, most).map(read).filter(Boolean);
  }

  /** @param {Action[]} actions */
  add(actions) {
    const last = this.#names().at(-1);
    let order = Math.max(Date.now(), last ? parseInt(last.slice(this.prefix.length)) + 1 : 0);
    for (const action of actions) {
      const key = `${order++}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
      try {
        localStorage.setItem(this.prefix + key, JSON.stringify({ ...action, key }));
      } catch {
        this.#unstored.set(this.prefix + key, { ...action, key });
      }
    }
    this.sync();
  }

  #remove(keys) {
    for (const key of keys) {
      localStorage.removeItem(this.prefix + key);
      this.#unstored.delete(this.prefix + key);
    }
  }

  /** One request at a time, so that answers arrive in the order given. */
  async sync() {
    this.#again = true;
    this.#show();
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#retry);
    await new Promise((resume) => setTimeout(resume, ONE_FRAME));
    while (this.#again) {
      this.#again = false;
      await this.#send();
      this.#show();
      if (this.#failure) {
        this.#retry = setTimeout(() => this.sync(), 2000);
        break;
      }
    }
    this.#busy = false;
  }

  async #send() {
    const actions = this.waiting(MOST_AT_ONCE);
    let reply;
    try {
      reply = await call("POST", `${this.kind}/work`, { actions, ...this.ask() }, AbortSignal.timeout(TIMEOUT));
    } catch (error) {
      this.#failure = error;
      return;
    }
    this.#failure = null;
    this.#remove([...reply.saved, ...Object.keys(reply.refused)]);
    for (const cause of new Set(Object.values(reply.refused))) toast(cause);
    this.#again ||= actions.length === MOST_AT_ONCE;
    this.receive(reply);
  }

  #show() {
    if (!this.status) return;
    const number = this.#names().length;
    const cause = this.#failure?.status === 401 ? gettext("Sign in again.") : this.#failure?.message;
    const kept = format(gettext("Answers kept in this browser, to be sent later: %(number)s."), { number });
    this.status.classList.toggle("bad", Boolean(cause));
    this.status.dataset.unsaved = number;
    if (cause) this.status.textContent = number ? `${cause} ${kept}` : cause;
    else this.status.textContent = number ? gettext("Saving…") : gettext("All saved");
  }
}

/** How many answers of the person signed in this browser still holds, in any corpus. */
export function unsentAnswers() {
  return Object.keys(localStorage).filter((name) => name.startsWith("itsugoro:") && name.includes(`:${document.body.dataset.person}:`)).length;
}

/** Send what earlier visits left, unless this page's own screen does. */
export function deliverLeftovers() {
  if (!document.body.dataset.outbox) return;
  for (const kind of ["sentences", "dates"]) {
    const outbox = new Outbox(kind);
    if (!document.querySelector(`main[data-kind=${kind}]`) && outbox.waiting().length) outbox.sync();
  }
}
