// Showing one sentence or date, for the Tag and Entry screens alike.

import { $, chip, element, format } from "./dom.js";

/** @typedef {Record<string, any>} Card as the API's Card schema describes it */

/** The text, with the words behind the suggestion marked. */
export function marked(text, words = []) {
  if (!words.length) return [text];
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|")})`);
  return text.split(pattern).map((part, i) => (i % 2 ? element("mark", {}, part) : part));
}

/** A date stands inside its sentence; what is further away is only context. */
export function framed(card) {
  if (card.kind !== "dates") return { before: card.before, focus: marked(card.text, card.suggestion?.words), after: card.after };
  const lead = card.before.match(/[^\n。]{0,45}$/u)[0];
  const tail = card.after.match(/^[^\n。]{0,45}。?/u)[0];
  return {
    before: card.before.slice(0, card.before.length - lead.length),
    focus: [lead, element("mark", { class: "date" }, card.text), tail],
    after: card.after.slice(tail.length),
  };
}

export function days(card) {
  if (card.kind !== "dates") return null;
  const span = card.first_day === card.last_day ? card.first_day : `${card.first_day} – ${card.last_day}`;
  return element("span", { class: "tag" }, card.first_day ? span : gettext("Day unknown"));
}

export function suggested(card) {
  const { answer, probability } = card.suggestion;
  return chip(answer, { predicted: true, note: `${Math.round(probability * 100)}%` });
}

export function why(card) {
  const { words, neighbour } = card.suggestion;
  if (neighbour) return format(gettext("Follows the sentence “%(sentence)s”"), { sentence: neighbour });
  return words.length ? format(gettext("From: %(words)s"), { words: words.join("・") }) : "";
}

export const entryUrl = (card) =>
  `${document.body.dataset.home}entries/${card.entry}/${card.kind === "dates" ? "?dates" : ""}#item-${card.id}`;

/** Light up the key that Enter would press. */
export function lightKey(answer) {
  for (const key of document.querySelectorAll(".keys button")) key.classList.toggle("suggested", key.dataset.answer === answer);
}

export function openGuide() {
  $("#guide").showModal();
}

/** Time on an item, leaving out breaks. */
export const secondsSince = (shown) => Math.min(Math.round(performance.now() - shown) / 1000, 600);
