// A list of items to correct in reading order: one entry's, or a person's own answers.

import { call } from "./api.js";
import { days, entryUrl, framed, lightKey, openGuide, secondsSince, suggested } from "./card.js";
import { $, chip, element, fill, toast } from "./dom.js";
import { markDate, openHistory, splitSentence } from "./item-dialogs.js";
import { bind } from "./keys.js";
import { Outbox } from "./outbox.js";

const { kind, entry, me, reviewer } = $("main").dataset;
const data = JSON.parse($("#items").textContent);
const outbox = new Outbox(kind, $("#saved"));
const cards = data[kind].filter((card) => card.body);
const rows = cards.map(() => element("li"));
/** What can be undone, latest last. */
const done = [];
let at = 0;
let shownAt = 0;

if (data.text && kind === "dates") {
  const text = [...data.text];
  for (const card of cards) {
    card.before = text.slice(Math.max(card.start - 60, 0), card.start).join("");
    card.after = text.slice(card.end, card.end + 60).join("");
  }
}

const mine = (card, settles) => card.answers.find((a) => a.annotator === me && a.settles === settles);
/** On an entry, a reviewer's answer overrules the others that they can see. */
const settles = (card) => Boolean(entry && reviewer) && card.answers.some((a) => a.annotator !== me || a.settles);
const offered = (card) => mine(card, settles(card))?.answer ?? card.label ?? card.suggestion?.answer;

function state(card) {
  const deciding = card.answers.filter((a) => a.settles).slice(-1);
  const answers = deciding.length && entry ? deciding : card.answers.filter((a) => entry || a === mine(card, false));
  if (!answers.length) return [card.suggestion ? suggested(card) : element("span", { class: "tag" }, gettext("No label"))];
  return [...Map.groupBy(answers, (a) => a.answer)].map(([answer, by]) => chip(answer, { note: by.map((a) => a.annotator).filter((name) => name !== me).join(", ") }));
}

function draw(index) {
  const card = cards[index];
  const link = !entry && element("a", { class: "small", href: entryUrl(card) }, gettext("Entry"));
  rows[index].id = `item-${card.id}`;
  rows[index].dataset.answer = offered(card) ?? "";
  const text = element("span", { class: "prose focus", lang: "ja" }, ...framed(card).focus);
  fill(rows[index], text, element("span", { class: "row" }, days(card), ...state(card), link));
}

function move(index, scroll = true) {
  if (!cards.length) return;
  rows[at].removeAttribute("aria-current");
  at = Math.max(0, Math.min(index, cards.length - 1));
  rows[at].setAttribute("aria-current", "true");
  if (scroll) rows[at].scrollIntoView({ block: "nearest" });
  lightKey(offered(cards[at]));
  shownAt = performance.now();
}

function apply(index, action) {
  const card = cards[index];
  const replaced = mine(card, action.settles);
  card.answers = card.answers.filter((a) => a !== replaced);
  if (action.answer) card.answers.push({ annotator: me, answer: action.answer, settles: action.settles });
  draw(index);
  return replaced?.answer ?? null;
}

function answer(given) {
  const card = cards[at];
  if (!card || given === undefined) return;
  const suggestion = card.answers.length ? null : card.suggestion?.answer;
  const action = { item: card.id, answer: given, settles: settles(card), suggestion, seconds: secondsSince(shownAt) };
  if ((mine(card, action.settles)?.answer ?? null) !== given) {
    done.push({ index: at, item: card.id, settles: action.settles, answer: apply(at, action) });
    outbox.add([action]);
  }
  move(at + 1);
}

/** Agreeing with a label that is already there is not a second opinion, so it only moves on. */
function accept() {
  const card = cards[at];
  if (card?.answers.length || !card?.suggestion) move(at + 1);
  else answer(card.suggestion.answer);
}

function undo() {
  if (!done.length) return;
  const { index, ...action } = done.pop();
  apply(index, action);
  outbox.add([action]);
  move(index);
}

function reopenAt(card) {
  history.replaceState(null, "", `#item-${card.id}`);
  location.reload();
}

function mark() {
  const before = cards[at] ? [...data.text].slice(0, cards[at].start).join("").length : 0;
  markDate(entry, data.text, 0, [before, before + (cards[at]?.text.length ?? 0)], reopenAt);
}

async function join(card) {
  const answered = card.answers.length || cards[at + 1]?.answers.length;
  if (answered && !confirm(gettext("Join this sentence with the next? Their answers move to the history."))) return;
  await call("POST", `items/${card.id}/join`).then(([made]) => reopenAt(made), (error) => toast(error.message));
}

const withCard = (action) => () => cards.length && action(cards[at]);

rows.forEach((row, index) => {
  draw(index);
  row.addEventListener("click", () => move(index, false));
  $(".items").append(row);
});
for (const action of outbox.waiting()) {
  const index = cards.findIndex((card) => card.id === action.item);
  if (index >= 0 && action.answer !== "skip") apply(index, action);
}
$(".items").hidden = !cards.length;
$("#none").hidden = cards.length > 0;
move(rows.findIndex((row) => `#${row.id}` === location.hash), Boolean(location.hash));
bind({
  answer: ({ answer: given }) => answer(given),
  clear: () => answer(null),
  up: () => move(at - 1),
  down: () => move(at + 1),
  history: withCard(openHistory),
  split: withCard((card) => splitSentence(card, ([first]) => reopenAt(first))),
  join: withCard(join),
  guide: openGuide,
  accept,
  undo,
  mark,
});
outbox.sync();
