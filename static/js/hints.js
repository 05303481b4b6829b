// Hints come apart from their cards, a few ahead, so that they never hold up an answer.

import { call } from "./api.js";
import { chip, element, format } from "./dom.js";
import { groupBox, likeTitle } from "./card.js";

const NEEDED = 2;
const FETCHED = 6;
const NONE = { cues: [], neighbours: [], region: null, like: [], copies: [] };

export class Hints {
  #known = new Map();
  #fetching = false;

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
  }

  has(card) {
    return this.#known.has(card.id);
  }

  of(card) {
    return this.#known.get(card.id) ?? NONE;
  }

  async fetchFor(cards) {
    const lacking = (some) => some.filter((card) => !this.has(card));
    if (this.#fetching || !lacking(cards.slice(0, NEEDED)).length) return;
    const asked = lacking(cards.slice(0, FETCHED));
    this.#fetching = true;
    const found = await call("GET", `hints?${asked.map((card) => `item=${card.id}`).join("&")}`).catch(() => null);
    this.#fetching = false;
    if (!found) return; // the card does without, and the outbox says what is wrong
    for (const card of asked) this.#known.set(card.id, found.find((hints) => hints.id === card.id) ?? { ...NONE });
    this.arrived();
  }
}

/** @returns {import("./text.js").Mark[]} */
export function hintMarks({ cues, neighbours, like }) {
  return [
    ...cues.map((cue) => ({ ...cue, name: "cue" })),
    ...like.map(({ start, end }) => ({ start, end, name: "like" })),
    ...neighbours.map(({ end, answer }) => ({ start: end, end, note: chip(answer) })),
  ];
}

export function regionTag({ region }) {
  const names = {
    title: gettext("In the title"),
    comment: gettext("In a comment"),
    footer: gettext("In the footer"),
    menu: gettext("In a menu"),
    heading: gettext("In a heading"),
    table: gettext("In a table"),
    list: gettext("In a list"),
  };
  return names[region] && element("span", { class: "tag region" }, names[region]);
}

/** Says what else the answer can serve: `like` in this entry, and `copies` on other pages. */
export function groupOffer({ like, copies }, hints) {
  if (!like.length && !copies.length) return null;
  const numbers = { number: like.length, copies: copies.length };
  let title = likeTitle(like.length);
  if (copies.length && like.length) title = format(gettext("Also the %(number)s like it, and %(copies)s copies on other pages"), numbers);
  else if (copies.length) title = format(gettext("Also its %(copies)s copies on other pages"), numbers);
  const texts = hints.like.filter((date) => like.includes(date.id)).map((date) => date.text).join("、");
  return element("div", { class: "group" }, groupBox(title), element("span", { class: "muted small members", lang: "ja", tabindex: "0" }, texts));
}
