// Showing and answering one sentence or date, for the Tag and Entry screens alike.

import { $, chip, element, format } from "./dom.js";
import { codePoints, matches } from "./text.js";

/** @typedef {Record<string, any>} Card as the API's Card schema describes it */

const escaped = (word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function reasonMarks(card) {
  const words = card.suggestion?.words ?? [];
  return words.length ? matches(card, new RegExp(words.map(escaped).join("|"), "g"), "reason") : [];
}

function dayTag(card) {
  const span = card.first_day === card.last_day ? card.first_day : `${card.first_day} – ${card.last_day}`;
  return element("span", { class: "tag" }, card.first_day ? span : gettext("Day unknown"));
}

/** `lead` and `tail` match the context that is shown with the item itself: a date stands inside its sentence. */
const KINDS = {
  sentences: { entryQuery: "", lead: /$/, tail: /^/, marks: reasonMarks, tags: () => [] },
  dates: {
    entryQuery: "?dates",
    lead: /[^\n。]{0,45}$/u,
    tail: /^[^\n。]{0,45}。?/u,
    marks: ({ start, end }) => [{ start, end, name: "date" }],
    tags: (card) => [dayTag(card)],
  },
};

export const ownMarks = (card) => KINDS[card.kind].marks(card);
export const tags = (card) => KINDS[card.kind].tags(card);
export const entryUrl = (card) => `${document.body.dataset.home}entries/${card.entry}/${KINDS[card.kind].entryQuery}#item-${card.id}`;

/** @returns {Record<"before" | "focus" | "after", import("./text.js").Stretch>} */
export function framed(card) {
  const [lead] = card.before.match(KINDS[card.kind].lead);
  const [tail] = card.after.match(KINDS[card.kind].tail);
  return {
    before: { text: card.before.slice(0, card.before.length - lead.length), start: card.start - codePoints(card.before) },
    focus: { text: lead + card.text + tail, start: card.start - codePoints(lead) },
    after: { text: card.after.slice(tail.length), start: card.end + codePoints(tail) },
  };
}

export function suggested(card) {
  const { answer, probability } = card.suggestion;
  return chip(answer, { predicted: true, note: probability === null ? "" : `${Math.round(probability * 100)}%` });
}

export function why(card) {
  const { words, neighbour, by } = card.suggestion;
  if (by) return format(gettext("From: %(words)s"), { words: by });
  if (neighbour) return format(gettext("Follows the sentence “%(sentence)s”"), { sentence: neighbour });
  return words.length ? format(gettext("From: %(words)s"), { words: words.join("・") }) : "";
}

/** A box that does what Shift does, for those with no keyboard. */
export function groupBox(title) {
  return element("label", { class: "check small" }, element("input", { type: "checkbox", id: "run" }), element("span", {}, title), element("kbd", {}, "Shift"));
}

export const likeTitle = (number) => format(gettext("Also the %(number)s like it"), { number });

export const ownAnswer = (card, settles) => card.answers.find((a) => a.annotator === $("main").dataset.me && a.settles === settles);

/** Show an action on its card, as the server will once it has arrived. */
export function apply(card, { answer, settles = false }) {
  const replaced = ownAnswer(card, settles);
  card.answers = card.answers.filter((a) => a !== replaced);
  if (answer && answer !== "skip") card.answers.push({ annotator: $("main").dataset.me, answer, settles });
}

/** Answer a card. Returns the action to send and the one that undoes it, each with the answers that it follows on. */
export function give(card, answer, settles) {
  const action = { item: card.id, answer, settles, seen: card.answers };
  const before = ownAnswer(card, settles)?.answer ?? null;
  if (answer !== "skip") apply(card, action);
  return { action, reverse: { ...action, answer: before, seen: card.answers } };
}

/** Light up the key that Enter would press. */
export function lightKey(answer) {
  for (const key of document.querySelectorAll(".keys button")) key.classList.toggle("suggested", key.dataset.answer === answer);
}

export function openGuide() {
  $("#guide").showModal();
}

/** Time on an item, leaving out breaks. */
export const secondsSince = (shown) => Math.min(Math.round(performance.now() - shown) / 1000, 600);
