// An entry's events on a 24-hour strip, a row for each day.

import { answerNames, element, fill, format } from "./dom.js";

const DAY_BEGINS = 4;
const SLOTS = ["morning", "daytime", "evening", "night"];
const HOURS = [4, 11, 16, 18, 0];
const LABEL_WIDTH = 44; // pixels; times closer than this share one label

/** @typedef {{card: import("./card.js").Card, answer: string, predicted: boolean}} Event */

/** How far along the strip an hour lies, from 0 to 1. */
const along = (hour, minute = 0) => (((hour + 24 - DAY_BEGINS) % 24) + minute / 60) / 24;
const alongTime = (time) => along(...time.split(":").map(Number));

function at(place, made) {
  made.style.setProperty("--at", place);
  return made;
}

export function dayName(day, options = {}) {
  const parts = { month: "short", day: "numeric", weekday: "short", timeZone: "UTC", ...options };
  return new Date(day).toLocaleDateString(document.documentElement.lang, parts);
}

/** @param {Event} event */
function dot({ card, answer, predicted }) {
  const title = `${card.time ?? answerNames[answer]} ${card.text}`;
  return element("i", { class: predicted ? "dot predicted" : "dot", "data-answer": answer, "data-item": card.id, title });
}

function pins(events, width) {
  let labelled = -Infinity;
  const sorted = events.toSorted((a, b) => alongTime(a.card.time) - alongTime(b.card.time));
  return sorted.map((event) => {
    const place = alongTime(event.card.time);
    const hasRoom = (place - labelled) * width >= LABEL_WIDTH;
    if (hasRoom) labelled = place;
    const label = hasRoom && element("b", {}, event.card.time.replace(/^0/, ""));
    return at(place, element("span", { class: "pin", "data-answer": event.answer }, label, dot(event)));
  });
}

function row(day, events, width, withYear) {
  const timed = events.filter(({ card }) => card.time);
  const dots = (slot) => events.filter(({ card, answer }) => !card.time && answer === slot).map(dot);
  const bands = SLOTS.map((slot) => element("span", { class: "band", "data-answer": slot }, ...dots(slot)));
  const name = day ? dayName(day, withYear ? { year: "numeric" } : {}) : gettext("Day unknown");
  const counts = [...Map.groupBy(events, ({ answer }) => answer)].map(([answer, own]) => `${answerNames[answer]} ${own.length}`);
  return element(
    "div",
    { class: "day", role: "img", "aria-label": `${name}: ${counts.join(", ")}`, "data-day": day ?? "" },
    element("span", { class: day ? "name" : "name muted" }, name),
    element("span", { class: timed.length ? "hours pinned" : "hours" }, ...bands, ...pins(timed, width)),
    element("span", { class: "untimed" }, ...dots("unknown")),
  );
}

function heading() {
  const names = SLOTS.map((slot) => element("span", { "data-answer": slot }, answerNames[slot]));
  const parts = [element("span"), element("span", { class: "hours" }, ...names), element("span", { class: "untimed" }, answerNames.unknown)];
  return element("div", { class: "day names", "aria-hidden": "true" }, ...parts);
}

function axis() {
  const ticks = [...HOURS.map((hour) => [along(hour), hour]), [1, DAY_BEGINS]].map(([place, hour]) => at(place, element("span", {}, `${hour}`)));
  return element("div", { class: "day axis", "aria-hidden": "true" }, element("span"), element("span", { class: "hours" }, ...ticks));
}

/** @param {Event[]} events in reading order */
export function drawDays(figure, events, note) {
  const days = [...Map.groupBy(events, ({ card }) => card.day)].sort(([a], [b]) => (a ?? "a").localeCompare(b ?? "a"));
  const years = new Set(events.flatMap(({ card }) => [card.day, card.published]).filter(Boolean).map((day) => day.slice(0, 4)));
  const withYear = years.size > 1 || !events[0]?.card.published;
  const rows = element("div", { class: "rows" });
  const scrolled = figure.querySelector(".rows")?.scrollTop ?? 0;
  const caption = events.length ? format(gettext("Events: %(number)s. Filled dots are answers, hollow ones predictions. Only those on a stem have a clock time."), { number: events.length }) : gettext("No events here yet. Answer the sentences below, and they appear on this strip.");
  fill(figure, heading(), rows, axis(), element("figcaption", { class: "muted small" }, caption, note && ` ${note}`));
  const width = figure.querySelector(".hours").offsetWidth;
  fill(rows, ...(days.length ? days : [[null, []]]).map(([day, own]) => row(day, own, width, withYear)));
  rows.scrollTop = scrolled;
}

export function lightDot(figure, card) {
  figure.querySelector(".dot.current")?.classList.remove("current");
  figure.querySelector(`[data-item="${card?.id}"]`)?.classList.add("current");
}
