// A list of items to correct in reading order: one entry's, or a person's own answers.

import { call } from "./api.js";
import { apply, entryUrl, framed, give, groupBox, lightKey, likeTitle, openGuide, ownAnswer, ownMarks, secondsSince, suggested, tags } from "./card.js";
import { openCorrection, undoCorrections } from "./correct.js";
import { dayName, drawDays, lightDot } from "./days.js";
import { $, chip, element, fill, toast } from "./dom.js";
import { Steps, joinSentences, markDate, splitSentence } from "./edits.js";
import { openHistory } from "./history.js";
import { bind } from "./keys.js";
import { outboxes } from "./outbox.js";
import { drawText } from "./text.js";

const CONTEXT = 60;
const { kind, entry, page, me, reviewer } = $("main").dataset;
const figure = $(".days");
/** The page that is shown, as the API's EntryPage; a person's own answers have only `cards`. */
let part = JSON.parse($("#items").textContent);
if (!entry) part = { cards: part[kind] };
const outbox = outboxes[kind];
const steps = new Steps();
let cards = [];
let rows = [];
/** The current row; one past the last once the list is done. */
let at = 0;
let shownAt = 0;
let actionsSent = 0;
/** Commands given while another page loads, which are for that page. Null at other times. */
let waiting = null;
let redrawing = 0;
/** Whether an answer has been given that may turn a 7:00 into 19:00. */
let timesMayTurn = false;

const hasNextPage = () => part.page < part.pages;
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

/** The answer that the row shows first, if it makes the sentence an event. */
function eventOf(card) {
  const answer = card.answers.findLast((a) => a.settles)?.answer ?? card.answers[0]?.answer ?? card.suggestion?.answer;
  return figure && answer && answer !== "non_event" ? { card, answer, predicted: !card.answers.length } : null;
}

function whenButton(card) {
  const value = (field, text) => text && element("span", { class: field in card.corrected ? "corrected" : null, title: card.corrected[field] }, text);
  const day = card.day ? dayName(card.day, { weekday: undefined }) : "day" in card.corrected && gettext("Day unknown");
  const parts = figure ? [value("day", day), " ", value("time", card.time)] : [card.corrected.days && value("days", gettext("Corrected"))];
  const shown = parts.some((one) => one instanceof Node) && (eventOf(card) || Object.keys(card.corrected).length);
  return shown ? element("button", { class: "plain when", "data-command": "correct", tabindex: "-1" }, ...parts) : null;
}

function drawStrip() {
  if (!figure) return;
  figure.hidden = !cards.length;
  drawDays(figure, cards.map(eventOf).filter(Boolean), part.pages > 1 && gettext("Only this page is drawn."));
  lightDot(figure, cards[at]);
}

/** After the row and the keys have been drawn, which a person is waiting for. */
function drawStripSoon() {
  clearTimeout(redrawing);
  redrawing = setTimeout(drawStrip, 30);
}

function draw(index) {
  const card = cards[index];
  const link = !entry && element("a", { class: "small", href: entryUrl(card) }, gettext("Entry"));
  rows[index].dataset.answer = offered(card) ?? "";
  const text = element("span", { class: "prose focus", lang: "ja" }, ...drawText(framed(card).focus, ownMarks(card)));
  fill(rows[index], text, element("span", { class: "row" }, entry && whenButton(card), ...tags(card), ...state(card), link));
}

function move(index, scroll = true) {
  rows[at]?.removeAttribute("aria-current");
  $("#run")?.parentElement.remove();
  at = Math.max(0, Math.min(index, cards.length));
  const card = cards[at];
  rows[at]?.setAttribute("aria-current", "true");
  if (card && like(card).length) rows[at].append(groupBox(likeTitle(like(card).length)));
  $("#end").hidden = Boolean(card) || !cards.length || hasNextPage();
  if (scroll) {
    document.documentElement.style.scrollPaddingBottom = `${$(".dock").offsetHeight}px`;
    // A row taller than the window shows its end, with the chip.
    for (const one of card ? [rows[at], rows[at].lastChild] : [$("#end")]) one.scrollIntoView({ block: "nearest" });
  }
  if (figure) lightDot(figure, card);
  lightKey(card && offered(card));
  shownAt = performance.now();
}

function showPageNumber() {
  $(".turn").hidden = part.pages === 1;
  Object.assign($(".turn input"), { value: part.page, max: part.pages });
  $("#pages").textContent = `/ ${part.pages.toLocaleString()}`;
  $("[data-command=back]").disabled = part.page === 1;
  $("[data-command=on]").disabled = !hasNextPage();
  const address = new URL(location);
  if (part.page === Number(address.searchParams.get("page") ?? 1)) return;
  address.searchParams.set("page", part.page);
  history.replaceState(null, "", address.search);
}

/** Show a page, as it will be once the outbox is empty, and go to the card at or after `place`. */
function load(fresh, place) {
  part = fresh;
  cards = part.cards.filter((card) => card.body);
  const characters = [...(part.text ?? "")];
  for (const card of entry ? cards : []) {
    const [start, end] = [card.start - part.start, card.end - part.start];
    card.before = characters.slice(Math.max(start - CONTEXT, 0), start).join("");
    card.after = characters.slice(end, end + CONTEXT).join("");
  }
  if (entry) showPageNumber();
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
  drawStrip();
  if (!place) return move(at, false);
  const same = indexOf(place.id);
  move(same >= 0 ? same : cards.findIndex((card) => entry && card.end > place.start));
}

async function read(query) {
  let before, fresh;
  do {
    before = actionsSent; // an answer given meanwhile may be in neither the reply nor the outbox
    fresh = await call("GET", entry ? `entries/${entry}/pages/${kind}?${query}` : `${kind}/answers?page=${page}`);
  } while (before !== actionsSent);
  return entry ? fresh : { cards: fresh.results };
}

/** With a `place`, go to it, on whichever page it is. */
async function reload(place) {
  const shown = part;
  const fresh = await read(place ? `item=${place.id}` : `page=${part.page}`);
  if (place) return load(fresh, place);
  if (waiting || shown.page !== part.page) return; // the page was turned meanwhile
  const current = cards[at];
  load(fresh, current && fresh.cards[at]?.id !== current.id ? current : undefined);
}

/** Load another page, then carry out the commands that were given meanwhile. */
async function turn(query, arrived) {
  const held = (waiting = []);
  try {
    await outbox.sync(); // or answers that are confirmed just as the page is read would be missing from it
    load(await read(query));
    waiting = null;
    arrived();
    for (const command of held) command();
  } catch (error) {
    waiting = null;
    move(Math.min(at, cards.length - 1));
    toast(error.message);
  }
}

const turnTo = (number, end = false) => number >= 1 && number <= part.pages && turn(`page=${number}`, () => move(end ? cards.length - 1 : 0));

/** Like `move`, but on into the next or the previous page. */
function advance(index) {
  if (index >= cards.length && hasNextPage()) turnTo(part.page + 1);
  else if (index < 0 && part.page > 1) turnTo(part.page - 1, true);
  else move(index);
}

function send(actions) {
  actionsSent++;
  outbox.add(actions);
  for (const action of actions) draw(indexOf(action.item));
  timesMayTurn ||= actions.some(({ item }) => cards[indexOf(item)].either_half);
  drawStripSoon();
}

function undoAnswers(reverses, mayTurn = part.pages > 1) {
  const live = reverses.filter(({ item }) => indexOf(item) >= 0);
  if (mayTurn && !live.length) return turn(`item=${reverses[0].item}`, () => undoAnswers(reverses, false));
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
  advance(next);
}

/** Agreeing with a label that is already there is not a second opinion, so it only moves on. */
function accept(withGroup) {
  const card = cards[at];
  if (!card) $("#end:not([hidden]) a")?.click();
  else if (card.answers.length || !card.suggestion) advance(at + 1);
  else answer(card.suggestion.answer, withGroup);
}

const editUndone = (made) => (back) => reload(back[0] ?? made);

function edited(made) {
  steps.addEdit(made.edit, editUndone(made));
  return reload(made);
}

async function join(card) {
  const following = cards[at + 1]?.id ?? part.following;
  if (!following) throw new Error(gettext("No sentence follows this one directly."));
  const made = await joinSentences(card, following);
  if (made) await edited(made[0]);
}

function correct(card) {
  const later = cards.slice(cards.indexOf(card) + 1).filter(eventOf);
  const end = later.findIndex((other) => other.day !== card.day || "day" in other.corrected);
  openCorrection(card, end < 0 ? later : later.slice(0, end), (ids) => {
    if (ids.length) steps.addRequest(() => undoCorrections(ids).then(() => card), reload);
    return reload(card);
  });
}

/** Past the end, commands other than answers are for the last item. */
const nearest = () => cards[at] ?? cards.at(-1);
const withCard = (action) => () => cards.length && !steps.busy && action(nearest());

const inTurn = (command) => (detail) => (waiting ? waiting.push(() => inTurn(command)(detail)) : command(detail));
const commands = {
  answer: ({ answer: given, shift }) => answer(given, shift),
  accept: ({ shift }) => accept(shift),
  clear: () => answer(null),
  up: () => advance(at - 1),
  down: () => advance(at + 1),
  back: () => turnTo(part.page - 1),
  on: () => turnTo(part.page + 1),
  history: withCard((card) => openHistory(card, editUndone(card))),
  split: withCard((card) => splitSentence(card, edited)),
  join: withCard((card) => steps.wait(join(card))),
  mark: () => markDate(entry, part, nearest() ?? { start: 0, end: 0 }, edited),
  correct: withCard(correct),
  guide: openGuide,
  undo: () => steps.undo(),
};
bind(Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, inTurn(command)])));

const [, linked] = location.hash.match(/^#item-(\d+)$/) ?? [];
const isElsewhere = linked && part.pages > 1 && !part.cards.some((card) => card.id === Number(linked));
load(part, linked && { id: Number(linked) });
if (isElsewhere) turn(`item=${linked}`, () => move(indexOf(Number(linked))));

outbox.surprised = () => reload().catch((error) => toast(error.message));
addEventListener("answers-sent", () => {
  if (!timesMayTurn || outbox.waiting(1).length) return;
  timesMayTurn = false;
  outbox.surprised();
});
addEventListener("resize", drawStripSoon);
figure?.addEventListener("click", ({ target }) => target.dataset.item && move(indexOf(Number(target.dataset.item))));
$(".turn form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.page.blur();
  if (!waiting) turnTo(event.target.page.valueAsNumber);
});
outbox.sync();
