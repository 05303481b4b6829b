// The Tag screen: for sentences, for dates, and for a reviewer's piles.

import { days, entryUrl, framed, lightKey, openGuide, secondsSince, suggested, why } from "./card.js";
import { Pile, Queue } from "./decks.js";
import { $, chip, element, fill, format } from "./dom.js";
import { markDate, openHistory } from "./item-dialogs.js";
import { bind } from "./keys.js";
import { Outbox } from "./outbox.js";

const { kind, pile } = $("main").dataset;
const outbox = new Outbox(kind, $("#saved"));
const deck = pile ? new Pile(outbox, show, pile) : new Queue(outbox, show);
/** What can be undone, latest last. */
const done = [];
let shown = { card: undefined, at: 0 };
let count = Number($("#count").dataset.count);

/** What Enter gives: the suggestion, or in a pile the label as it stands. */
const offered = (card) => (pile ? card.label : card.suggestion?.answer);

function advice(card) {
  const note = (text) => element("span", { class: "muted small why", title: text }, text);
  if (pile) {
    const model = card.disputed_by && chip(card.disputed_by, { predicted: true, note: gettext("model") });
    return [...card.answers.map(({ answer, annotator }) => chip(answer, { note: annotator })), model];
  }
  if (card.suggestion) return [element("span", { class: "muted small" }, gettext("Suggestion")), suggested(card), note(why(card))];
  return [note(card.audit ? gettext("Drawn at random to measure the model, so there is no suggestion.") : gettext("No suggestion for this one."))];
}

function show() {
  const [card] = deck.cards;
  $(".passage").hidden = !card;
  $("#pause").hidden = Boolean(card);
  for (const message of $("#pause").children) message.hidden = message.dataset.state !== (deck.state === "open" ? "loading" : deck.state);
  if (card === shown.card) return;
  shown = { card, at: performance.now() };
  lightKey(card && offered(card));
  if (!card) return;
  const { before, focus, after } = framed(card);
  const tidy = (text) => text.trim().replace(/\s*\n\s*/g, "\n");
  const about = [card.author, card.published.slice(0, 16).replace("T", " ")].filter(Boolean).map((part) => ` · ${part}`);
  Object.assign($(".passage").dataset, { item: card.id, answer: offered(card) ?? "" });
  fill($(".about"), element("a", { href: entryUrl(card) }, card.title || card.entry_key), ...about);
  fill($(".before"), element("div", {}, tidy(before)));
  fill($(".focus"), ...focus);
  fill($(".after"), tidy(after));
  const run = !pile && card.like.length > 0 && element("label", { class: "check small" }, element("input", { type: "checkbox", id: "run" }),
    format(gettext("Also the %(number)s like it (or hold Shift)"), { number: card.like.length }));
  fill($(".advice"), days(card), ...advice(card), run);
  for (const part of document.querySelectorAll(".around, .focus")) part.scrollTop = 0;
}

function note(change, ...last) {
  count += change;
  $("#count").textContent = count.toLocaleString();
  fill($("#last"), ...last);
  show();
}

function answer(given, wholeRun) {
  const [card] = deck.cards;
  if (!card || !given) return;
  const skipping = given === "skip";
  const ids = [card.id, ...(!pile && (wholeRun || $("#run")?.checked) ? card.like : [])].filter(
    (id) => id === card.id || !done.some((step) => step.ids.includes(id) && !step.skipping),
  );
  const suggestion = pile ? card.disputed_by : card.suggestion?.answer;
  const own = { suggestion, seconds: secondsSince(shown.at) };
  deck.drop(ids);
  done.push({ card, ids, skipping });
  deck.send(ids.map((item) => ({ item, answer: given, settles: deck.settles, ...(item === card.id && own) })), skipping);
  const said = skipping ? element("span", { class: "tag" }, gettext("Skipped")) : chip(given, { note: ids.length > 1 ? `×${ids.length}` : "" });
  note(skipping ? 0 : ids.length, said, ` ${card.text}`);
}

function undo() {
  const last = done.pop();
  if (!last) return;
  deck.putFirst(last.card);
  deck.send(last.ids.map((item) => ({ item, answer: null, settles: deck.settles })), last.skipping);
  note(last.skipping ? 0 : -last.ids.length, gettext("Undone."));
}

function mark() {
  const [card] = deck.cards;
  if (!card) return;
  const range = [card.before.length, card.before.length + card.text.length];
  markDate(card.entry, card.before + card.text + card.after, card.start - [...card.before].length, range, (made) => {
    deck.drop(deck.cards.filter((c) => c.entry === made.entry && c.start < made.end && made.start < c.end).map((c) => c.id));
    deck.putFirst(made);
    show();
    outbox.sync();
  });
}

const withCard = (action) => () => deck.cards.length && action(deck.cards[0]);

bind({
  answer: ({ answer: given, shift }) => answer(given, shift),
  accept: ({ shift }) => (deck.cards.length ? answer(offered(deck.cards[0]), shift) : deck.resume()),
  skip: ({ shift }) => answer("skip", shift),
  resume: () => deck.resume(),
  history: withCard(openHistory),
  entry: withCard((card) => location.assign(entryUrl(card))),
  guide: openGuide,
  undo,
  mark,
});
deck.start();
