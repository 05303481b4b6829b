// Where the Tag screen's items come from: the leased queue, a search, or one of a reviewer's piles.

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
  /** Called when a model has changed the order. */
  reordered = () => {};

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

/** Items that are leased, so that nobody else is asked meanwhile. */
class Leased extends Deck {
  settles = false;
  #release = [];
  #lastUse = Date.now();

  start() {
    this.outbox.ask = () => this.#ask();
    this.outbox.receive = (reply) => this.#receive(reply);
    this.outbox.sync();
    setInterval(() => this.#renew(), RENEW_EVERY);
  }

  #ask() {
    const ids = this.cards.map((card) => card.id);
    const room = this.state === "paused" ? 0 : Math.max(AHEAD - ids.length, 0);
    return { holding: ids.slice(0, 100), release: this.#release.splice(0, 100), ...this.askFor(room) };
  }

  #receive(reply) {
    if (this.state === "paused") return;
    const known = new Set([...this.cards.map((card) => card.id), ...this.outbox.waiting().map((action) => action.item)]);
    // The card on screen stays, or a key meant for it would land on the next. The server checks its answer.
    const lost = reply.lost.filter((id) => id !== this.cards[0]?.id);
    this.drop(lost);
    this.cards.push(...reply.items.filter((card) => !known.has(card.id)));
    this.state = reply.state;
    this.received(reply);
    if (lost.length) this.outbox.sync();
    this.changed();
  }

  /** Give back all but the first so many cards. */
  releaseAfter(kept) {
    const ids = this.cards.splice(kept).map((card) => card.id);
    this.#release.push(...ids);
    return ids;
  }

  /** Someone who has walked away should not hold items that others could answer. */
  #renew() {
    if (this.state === "paused") return;
    if (this.cards.length && Date.now() - this.#lastUse > IDLE_AFTER && !this.outbox.waiting(1).length) {
      this.releaseAfter(0);
      this.state = "paused";
      this.changed();
    }
    this.outbox.sync();
  }

  resume() {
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

export class Queue extends Leased {
  #edition = null;
  #unskip = false;
  #round = new URLSearchParams(location.search).get("round")?.match(/^\d{1,15}$/)?.[0] ?? null;
  /** Called with each reply, which names the round that the items come from and the guide in force. */
  heard = () => {};

  askFor(room) {
    const unskip = this.#unskip;
    this.#unskip = false;
    return { want: room, unskip, round: this.#round };
  }

  received(reply) {
    if (this.#edition !== null && reply.edition !== this.#edition) {
      if (!reply.round) this.releaseAfter(KEPT_ON_REORDER); // a round's order is fixed
      this.outbox.sync();
      this.reordered();
    }
    this.#edition = reply.edition;
    if (reply.round && this.state === "finished") this.state = "round-finished";
    this.heard(reply);
  }

  resume() {
    this.#unskip = this.state === "skipped";
    super.resume();
  }
}

/** The unanswered sentences that the search in this page's address finds. */
export class Search extends Leased {
  #ids = [];
  #asked = 0;

  async start() {
    try {
      this.#ids = (await call("GET", `search/ids${location.search}`)).ids;
    } catch (error) {
      this.state = "failed";
      this.failure = error.message;
      return this.changed();
    }
    super.start();
  }

  askFor(room) {
    const choose = this.#ids.slice(0, room);
    this.#asked = choose.length;
    return { choose, round: 0 };
  }

  received() {
    this.#ids.splice(0, this.#asked);
    if (!this.#ids.length) this.state = "finished";
    else if (this.cards.length < AHEAD) this.outbox.sync();
  }

  releaseAfter(kept) {
    this.#ids.unshift(...super.releaseAfter(kept));
  }
}

export class Pile extends Deck {
  settles = true;
  #seen = new Set();
  #fetching = false;

  constructor(outbox, changed, pile) {
    super(outbox, changed);
    const round = new URLSearchParams(location.search).get("round");
    this.path = `${outbox.kind}/${pile}?${new URLSearchParams({ size: 100, ...(round && { round }) })}`;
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
