// Where the Tag screen's items come from: the leased queue, or one of a reviewer's piles.

import { call } from "./api.js";
import { toast } from "./dom.js";

const AHEAD = 24; // enough for a key every 30 ms across a slow network
const KEPT_ON_REORDER = 6;
const RENEW_EVERY = 60_000;
const IDLE_AFTER = 9 * 60_000; // a little less than a lease

class Deck {
  /** The first is on screen. */
  cards = [];
  state = "loading";

  constructor(outbox, changed) {
    this.outbox = outbox;
    this.changed = changed;
  }

  drop(ids) {
    this.cards = this.cards.filter((card) => !ids.includes(card.id));
  }

  putFirst(...cards) {
    this.drop(cards.map((card) => card.id));
    this.cards.unshift(...cards);
  }
}

export class Queue extends Deck {
  settles = false;
  #release = [];
  #edition = null;
  #unskip = false;
  #lastUse = Date.now();

  start() {
    this.outbox.ask = () => this.#ask();
    this.outbox.receive = (reply) => this.#receive(reply);
    this.outbox.sync();
    setInterval(() => this.#renew(), RENEW_EVERY);
  }

  #ask() {
    const ids = this.cards.map((card) => card.id);
    const want = this.state === "paused" ? 0 : Math.max(AHEAD - ids.length, 0);
    const asked = { holding: ids.slice(0, 100), want, release: this.#release.splice(0, 100), unskip: this.#unskip };
    this.#unskip = false;
    return asked;
  }

  #receive(reply) {
    if (this.state === "paused") return;
    const known = new Set([...this.cards.map((card) => card.id), ...this.outbox.waiting().map((action) => action.item)]);
    this.drop(reply.lost);
    if (this.#edition !== null && reply.edition !== this.#edition) {
      this.#release.push(...this.cards.splice(KEPT_ON_REORDER).map((card) => card.id));
      this.outbox.sync();
    }
    this.#edition = reply.edition;
    this.cards.push(...reply.items.filter((card) => !known.has(card.id)));
    this.state = reply.state;
    if (reply.lost.length) this.outbox.sync();
    this.changed();
  }

  /** Someone who has walked away should not hold items that others could answer. */
  #renew() {
    if (this.state === "paused") return;
    if (this.cards.length && Date.now() - this.#lastUse > IDLE_AFTER && !this.outbox.waiting(1).length) {
      this.#release.push(...this.cards.splice(0).map((card) => card.id));
      this.state = "paused";
      this.changed();
    }
    this.outbox.sync();
  }

  resume() {
    this.#unskip = this.state === "skipped";
    this.#lastUse = Date.now();
    this.state = "loading";
    this.outbox.sync();
  }

  send(actions) {
    this.#lastUse = Date.now();
    this.state = "open";
    this.outbox.add(actions);
  }
}

export class Pile extends Deck {
  settles = true;
  #seen = new Set();
  #fetching = false;

  constructor(outbox, changed, pile) {
    super(outbox, changed);
    this.path = `${outbox.kind}/${pile}?size=100`;
  }

  start() {
    this.outbox.receive = () => this.#fetch();
    this.outbox.sync();
  }

  async #fetch() {
    if (this.#fetching || this.cards.length > AHEAD) return;
    this.#fetching = true;
    try {
      for (let page = 1, reply = { next: true }; reply.next && this.cards.length <= AHEAD; page++) {
        reply = await call("GET", `${this.path}&page=${page}`);
        this.cards.push(...reply.results.filter((card) => !this.#seen.has(card.id)));
        for (const card of reply.results) this.#seen.add(card.id);
      }
      this.state = "finished";
    } catch (error) {
      toast(error.message);
    }
    this.#fetching = false;
    this.changed();
  }

  resume() {}

  /** Skipping, and undoing a skip, concern this page alone. */
  send(actions, skipping) {
    this.outbox.add(skipping ? [] : actions);
  }
}
