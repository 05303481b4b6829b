// Answers wait here, in the browser's storage, until the server confirms that they are on disk.

import { call } from "./api.js";
import { $, format } from "./dom.js";
import { Store } from "./store.js";

/**
 * @typedef {{annotator: string, answer: string, settles: boolean}} Standing
 * @typedef {{item: number, answer: string | null, seen?: Standing[], settles?: boolean,
 *            suggestion?: string | null, seconds?: number, key?: string}} Action
 * @typedef {{kind: string, action: Action, cause: string, card?: import("./card.js").Card}} Refusal
 */

const MOST_AT_ONCE = 500;
const TIMEOUT = 20_000;
const ONE_FRAME = 20; // a request would compete with drawing the next sentence

/** The latest `Refusal` for each item, kept until its author has looked at it. */
export const refusals = new Store("refused");

class Outbox {
  /** More to put in each request. */
  ask = () => ({});
  /** Called with each reply. */
  receive = () => {};
  /** Called when what is saved is not just what the screen has sent: it should read the server's state again. */
  surprised = () => {};
  #fromScreen = new Set();
  #again = false;
  #running = null;
  #failure = null;
  #retry = 0;

  constructor(kind) {
    this.kind = kind;
    this.store = new Store(kind);
    this.store.watch(() => this.#show());
    refusals.watch(() => this.surprised());
  }

  /** Oldest first, with those of other tabs and earlier visits. */
  waiting(most = Infinity) {
    return this.store.values(most);
  }

  /** @param {Action[]} actions */
  add(actions, { fromScreen = true } = {}) {
    let order = Math.max(Date.now(), parseInt(this.store.keys().at(-1) ?? 0) + 1);
    for (const action of actions) {
      const key = `${order++}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
      this.store.set(key, { ...action, key });
      if (fromScreen) this.#fromScreen.add(key);
    }
    this.sync();
  }

  /** One request at a time, so that answers arrive in the order given. */
  sync() {
    this.#again = true;
    this.#show();
    return (this.#running ??= this.#run());
  }

  /** For whatever must come after the answers given so far. Throws if they cannot be sent. */
  async flush() {
    await this.sync();
    if (this.#failure) throw this.#failure;
  }

  async #run() {
    clearTimeout(this.#retry);
    await new Promise((resume) => setTimeout(resume, ONE_FRAME));
    do {
      this.#again = false;
      await this.#send();
      this.#show();
    } while (this.#again && !this.#failure);
    if (this.#failure) this.#retry = setTimeout(() => this.sync(), 2000);
    this.#running = null;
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
    const expected = actions.map((action) => this.#settle(action, reply));
    if (actions.length) dispatchEvent(new Event("answers-sent"));
    this.#again ||= actions.length === MOST_AT_ONCE;
    this.receive(reply);
    if (!expected.every(Boolean)) this.surprised();
  }

  /** Returns whether the screen already shows the outcome. */
  #settle(action, reply) {
    const [cause, card] = [reply.refused[action.key], reply.stale[action.key]];
    const isAnswer = action.answer && action.answer !== "skip";
    if (cause && (isAnswer || card)) refusals.set(action.item, { kind: this.kind, action, cause, card });
    else if (action.answer !== "skip") refusals.delete(action.item);
    this.store.delete(action.key);
    return this.#fromScreen.delete(action.key) && !cause;
  }

  #show() {
    const status = $(`main[data-kind=${this.kind}] #saved`);
    if (!status) return;
    const number = this.store.keys().length;
    const cause = this.#failure?.message;
    const kept = format(gettext("Answers kept in this browser, to be sent later: %(number)s."), { number });
    status.classList.toggle("bad", Boolean(cause));
    status.dataset.unsaved = number;
    if (cause) status.textContent = number ? `${cause} ${kept}` : cause;
    else if (number) status.textContent = gettext("Saving…");
    else status.textContent = refusals.keys().length ? gettext("Not all saved") : gettext("All saved");
  }
}

export const outboxes = { sentences: new Outbox("sentences"), dates: new Outbox("dates") };
