// The Tag screen: for sentences, for dates, for a search, and for a reviewer's piles.

import { call } from "./api.js";
import { followAssignment } from "./assignment.js";
import { apply, entryUrl, give, lightKey, openGuide, ownAnswer, secondsSince, suggested, tags, why } from "./card.js";
import { Pile, Queue, Search } from "./decks.js";
import { $, chip, element, fill } from "./dom.js";
import { Steps, markDate } from "./edits.js";
import { Hints, groupOffer, hintMarks, regionTag } from "./hints.js";
import { openHistory } from "./history.js";
import { bind } from "./keys.js";
import { outboxes, refusals } from "./outbox.js";
import { drawPassage } from "./passage.js";
import { Sitting } from "./sitting.js";
import { codePoints } from "./text.js";

const { kind, pile } = $("main").dataset;
const outbox = outboxes[kind];
const deck = pile ? new Pile(outbox, show, pile) : new ($("#search") ? Search : Queue)(outbox, show);
const sitting = pile ? null : new Sitting(kind);
const hints = new Hints(show);
const steps = new Steps();
/** The items answered on this page, which cards fetched earlier still name as open. */
const answered = new Set();
/** `group` is what the screen offers to answer along with the card. */
let shown = { card: undefined, hints: undefined, group: [], at: 0 };
let count = Number($("#count").dataset.count);
let countIsStale = false;

/** A card that already has answers, such as a corrected date, shows those in place of the suggestion. */
const suggestionShown = (card) => (card.answers.length ? card.disputed_by : card.suggestion?.answer);

/** What Enter gives: the suggestion, or else the answer as it stands. */
function offered(card) {
  if (pile) return card.label;
  return card.answers.length ? ownAnswer(card, false)?.answer : card.suggestion?.answer;
}

function advice(card) {
  const note = (text) => element("span", { class: "muted small why", title: text }, text);
  if (card.answers.length) {
    const model = card.disputed_by && chip(card.disputed_by, { predicted: true, note: gettext("model") });
    return [...card.answers.map(({ answer, annotator }) => chip(answer, { note: annotator })), model];
  }
  if (card.suggestion) return [element("span", { class: "muted small" }, gettext("Suggestion")), suggested(card), note(why(card))];
  return [note(card.audit ? gettext("Drawn at random to measure accuracy, so there is no suggestion.") : gettext("No suggestion for this one."))];
}

function draw(card) {
  const open = (ids) => (pile ? [] : ids.filter((id) => !answered.has(id)));
  const group = { like: open(card.like), copies: open(shown.hints.copies) };
  shown.group = [...group.like, ...group.copies];
  const marks = hintMarks({ ...shown.hints, like: shown.hints.like.filter((date) => group.like.includes(date.id)) });
  Object.assign($(".passage").dataset, { item: card.id, answer: offered(card) ?? "", hinted: hints.has(card) });
  drawPassage(card, marks, [...tags(card), regionTag(shown.hints), ...advice(card), groupOffer(group, shown.hints)]);
}

function show() {
  const [card] = deck.cards;
  $(".passage").hidden = !card;
  $("#pause").hidden = Boolean(card);
  if (deck.failure) fill($("[data-state=failed]"), deck.failure);
  for (const message of $("#pause").children) message.hidden = message.dataset.state !== (deck.state === "open" ? "loading" : deck.state);
  hints.fetchFor(deck.cards);
  if (countIsStale) recount();
  if (card !== shown.card) shown = { card, at: performance.now() };
  lightKey(card && offered(card));
  if (!card || shown.hints === hints.of(card)) return;
  shown.hints = hints.of(card);
  draw(card);
}

function setCount(number) {
  count = number;
  $("#count").textContent = count.toLocaleString();
}

/** Once nothing is on its way, the server's count is the true one. */
async function recount() {
  countIsStale = true;
  if (outbox.waiting(1).length) return;
  countIsStale = false;
  const before = count;
  const mine = await call("GET", `${kind}/answers?size=1`).catch(() => null);
  if (mine && count === before) setCount(mine.count);
  else countIsStale = true;
}

function note(change, ...last) {
  setCount(count + change);
  fill($("#last"), ...last);
  show();
}

/** A reason goes with one ruling only. */
function takeReason() {
  const reason = $("#reason").value;
  $("#reason").value = "";
  return reason;
}

function answer(given, withGroup) {
  const [card] = deck.cards;
  if (!card || !given || steps.busy) return;
  const skipping = given === "skip";
  const others = withGroup || $("#run")?.checked ? shown.group : [];
  const cards = [card, ...others.map((id) => ({ id, answers: [] }))];
  const ids = cards.map(({ id }) => id);
  const suggestion = suggestionShown(card);
  const changes = cards.map((one) => give(one, given, deck.settles));
  const added = skipping ? 0 : changes.filter(({ reverse }) => pile || !reverse.answer).length;
  const seconds = secondsSince(shown.at);
  Object.assign(changes[0].action, { suggestion, seconds }, pile && { reason: takeReason() });
  deck.drop(ids);
  deck.send(changes.map(({ action }) => action), skipping);
  if (!skipping) {
    for (const id of ids) answered.add(id);
    sitting?.add(given, seconds);
  }
  steps.addAnswer(() => {
    apply(card, changes[0].reverse);
    countIsStale ||= !pile && !skipping && !ids.every((id) => answered.has(id)); // some were refused
    for (const id of ids) answered.delete(id);
    if (!skipping) sitting?.takeBack();
    if (pile) $("#reason").value = changes[0].action.reason;
    deck.putFirst(card);
    deck.send(changes.map(({ reverse }) => reverse), skipping);
    note(-added, gettext("Undone."));
  });
  const said = skipping ? element("span", { class: "tag" }, gettext("Skipped")) : chip(given, { note: ids.length > 1 ? `×${ids.length}` : "" });
  note(added, said, ` ${card.text}`);
}

/** After an edit or its undoing, `cards` stand where `span` lies. */
function replace(span, cards, message) {
  const overlaps = (card, other) => card.entry === other.entry && card.start < other.end && other.start < card.end;
  deck.drop(deck.cards.filter((card) => [span, ...cards].some((other) => overlaps(card, other))).map((card) => card.id));
  deck.putFirst(...cards);
  countIsStale = !pile;
  note(0, message);
  outbox.sync();
}

const editUndone = (made) => (back) => replace(made, back, gettext("Undone."));

function mark(card) {
  const around = { text: card.before + card.text + card.after, start: card.start - codePoints(card.before) };
  markDate(card.entry, around, card, (made) => {
    steps.addEdit(made.edit, editUndone(made));
    replace(made, [made], "");
  });
}

const withCard = (action) => () => deck.cards.length && !steps.busy && action(deck.cards[0]);

outbox.surprised = () => {
  const refused = refusals.values().filter(({ action }) => answered.delete(action.item));
  if (refused.length) note(pile ? -refused.length : 0);
  if (!pile) recount();
};
deck.reordered = () => sitting.lookForNewModel();
deck.heard = followAssignment;
$("#reason")?.addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.stopPropagation(); // or Enter would also keep the label
  event.target.blur();
});
if ("opens" in $("#guide").dataset) openGuide();
bind({
  reason: () => $("#reason").focus(),
  answer: ({ answer: given, shift }) => answer(given, shift),
  accept: ({ shift }) => (deck.cards.length ? answer(offered(deck.cards[0]), shift) : deck.resume()),
  skip: ({ shift }) => answer("skip", shift),
  resume: () => deck.resume(),
  history: withCard((card) => openHistory(card, editUndone(card), deck.settles)),
  entry: withCard((card) => location.assign(entryUrl(card))),
  mark: withCard(mark),
  guide: openGuide,
  undo: () => steps.undo(),
});
deck.start();
