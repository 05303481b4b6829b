// A list of items to correct in reading order: one entry's, or a person's own answers.

import { call } from "./api.js";
import { apply, entryUrl, framed, give, groupBox, lightKey, likeTitle, openGuide, ownAnswer, ownMarks, secondsSince, suggested, tags } from "./card.js";
import { $, chip, element, fill, toast } from "./dom.js";
import { Steps, joinSentences, markDate, splitSentence } from "./edits.js";
import { openHistory } from "./history.js";
import { bind } from "./keys.js";
import { outboxes } from "./outbox.js";
import { drawText } from "./text.js";

const CONTEXT = 60;
const { kind, entry, page, me, reviewer } = $("main").dataset;
const data = JSON.parse($("#items").textContent);
const characters = [...(data.text ?? "")];
const outbox = outboxes[kind];
const steps = new Steps();
let cards = [];
let rows = [];
/** The current row; one past the last once the list is done. */
let at = 0;
let shownAt = 0;
let actionsSent = 0;

const indexOf = (id) => cards.findIndex((card) => card.id === id);
/** On an entry, a reviewer's answer overrules the others that they can see. */
const settles = (card) => Boolean(entry && reviewer) && card.answers.some((a) => a.annotator !== me || a.settles);
const offered = (card) => ownAnswer(card, settles(card))?.answer ?? card.label ?? card.suggestion?.answer;
/** The unanswered dates of the card's run. Those drawn at random are answered singly. */
const like = (card) => cards.filter((other) => entry && card.run !== null && other.run === card.run && other !== card && !other.answers.length && !other.audit);

function state(card) {
  const deciding = card.answers.filter((a) => a.settles).slice(-1);
  const answers = deciding.length && entry ? deciding : card.answers.filter((a) => entry || a === ownAnswer(card, false));
  if (!answers.length) return [card.suggestion ? suggested(card) : element("span", { class: "tag" }, gettext("No label"))];
  return [...Map.groupBy(answers, (a) => a.answer)].map(([answer, by]) => chip(answer, { note: by.map((a) => a.annotator).filter((name) => name !== me).join(", ") }));
}

function draw(index) {
  const card = cards[index];
  const link = !entry && element("a", { class: "small", href: entryUrl(card) }, gettext("Entry"));
  rows[index].dataset.answer = offered(card) ?? "";
  const text = element("span", { class: "prose focus", lang: "ja" }, ...drawText(framed(card).focus, ownMarks(card)));
  fill(rows[index], text, element("span", { class: "row" }, ...tags(card), ...state(card), link));
}

function move(index, scroll = true) {
  rows[at]?.removeAttribute("aria-current");
  $("#run")?.parentElement.remove();
  at = Math.max(0, Math.min(index, cards.length));
  const card = cards[at];
  rows[at]?.setAttribute("aria-current", "true");
  if (card && like(card).length) rows[at].append(groupBox(likeTitle(like(card).length)));
  $("#end").hidden = Boolean(card) || !cards.length;
  if (scroll) {
    document.documentElement.style.scrollPaddingBottom = `${$(".dock").offsetHeight}px`;
    // A row taller than the window shows its end, with the chip.
    for (const part of card ? [rows[at], rows[at].lastChild] : [$("#end")]) part.scrollIntoView({ block: "nearest" });
  }
  lightKey(card && offered(card));
  shownAt = performance.now();
}

/** Show these cards, as they will be once the outbox is empty, and go to the one at or after `place`. */
function load(fresh, place) {
  cards = fresh.filter((card) => card.body);
  for (const card of entry ? cards : []) {
    card.before = characters.slice(Math.max(card.start - CONTEXT, 0), card.start).join("");
    card.after = characters.slice(card.end, card.end + CONTEXT).join("");
  }
  for (const action of outbox.waiting()) {
    if (indexOf(action.item) >= 0 && action.answer !== "skip") apply(cards[indexOf(action.item)], action);
  }
  rows = cards.map((card) => element("li", { id: `item-${card.id}` }));
  rows.forEach((row, index) => {
    draw(index);
    row.addEventListener("click", () => index !== at && move(index, false));
  });
  $(".items").replaceChildren();
  for (const row of rows) $(".items").append(row);
  $(".items").hidden = !cards.length;
  $("#none").hidden = cards.length > 0;
  if (!place) return move(at, false);
  const same = indexOf(place.id);
  move(same >= 0 ? same : cards.findIndex((card) => entry && card.end > place.start));
}

async function reload(place) {
  let before, fresh;
  do {
    before = actionsSent; // an answer given meanwhile may be in neither the reply nor the outbox
    fresh = await call("GET", entry ? `entries/${entry}` : `${kind}/answers?page=${page}`);
  } while (before !== actionsSent);
  load(entry ? fresh[kind] : fresh.results, place ?? cards[at]);
}

function send(actions) {
  actionsSent++;
  outbox.add(actions);
  for (const action of actions) draw(indexOf(action.item));
}

function undoAnswers(reverses) {
  const live = reverses.filter(({ item }) => indexOf(item) >= 0);
  if (!live.length) return toast(gettext("That item has been changed since, so there is nothing to undo."));
  for (const reverse of live) apply(cards[indexOf(reverse.item)], reverse);
  send(live);
  move(indexOf(live[0].item));
}

function answer(given, withGroup) {
  const card = cards[at];
  if (!card || steps.busy) return;
  const suggestion = card.answers.length ? null : card.suggestion?.answer;
  const group = given && (withGroup || $("#run")?.checked) ? like(card) : [];
  const changed = [card, ...group].filter((one) => (ownAnswer(one, settles(one))?.answer ?? null) !== given);
  const changes = changed.map((one) => give(one, given, settles(one)));
  if (changed[0] === card) Object.assign(changes[0].action, { suggestion, seconds: secondsSince(shownAt) });
  if (changes.length) {
    send(changes.map(({ action }) => action));
    steps.addAnswer(() => undoAnswers(changes.map(({ reverse }) => reverse)));
  }
  let next = at + 1;
  while (group.includes(cards[next])) next++;
  move(next);
}

/** Agreeing with a label that is already there is not a second opinion, so it only moves on. */
function accept(withGroup) {
  const card = cards[at];
  if (!card) $("#end:not([hidden]) a")?.click();
  else if (card.answers.length || !card.suggestion) move(at + 1);
  else answer(card.suggestion.answer, withGroup);
}

const editUndone = (made) => (back) => reload(back[0] ?? made);

function edited(made) {
  steps.addEdit(made.edit, editUndone(made));
  return reload(made);
}

async function join(card) {
  if (!cards[at + 1]) throw new Error(gettext("No sentence follows this one directly."));
  const made = await joinSentences(card, cards[at + 1]);
  if (made) await edited(made[0]);
}

/** Past the end, commands other than answers are for the last item. */
const nearest = () => cards[at] ?? cards.at(-1);
const withCard = (action) => () => cards.length && !steps.busy && action(nearest());

const [, linked] = location.hash.match(/^#item-(\d+)$/) ?? [];
load(data[kind], linked && { id: Number(linked) });
outbox.surprised = () => reload().catch((error) => toast(error.message));
bind({
  answer: ({ answer: given, shift }) => answer(given, shift),
  accept: ({ shift }) => accept(shift),
  clear: () => answer(null),
  up: () => move(at - 1),
  down: () => move(at + 1),
  history: withCard((card) => openHistory(card, editUndone(card))),
  split: withCard((card) => splitSentence(card, edited)),
  join: withCard((card) => steps.wait(join(card))),
  mark: () => markDate(entry, { text: data.text, start: 0 }, nearest() ?? { start: 0, end: 0 }, edited),
  guide: openGuide,
  undo: () => steps.undo(),
});
outbox.sync();
