// The Practice screen: one key answers, the right answer is shown, and Enter goes on.

import { call } from "./api.js";
import { lightKey, openGuide, secondsSince, tags } from "./card.js";
import { $, chip, element, fill, format, toast } from "./dom.js";
import { bind } from "./keys.js";
import { drawPassage } from "./passage.js";

const { kind } = $("main").dataset;
const practice = JSON.parse($("#items").textContent);
const total = practice.done + practice.items.length;
let state = "asking";
let shownAt = 0;

function show() {
  const [card] = practice.items;
  state = card ? "asking" : "over";
  $(".passage").hidden = $(".dock").hidden = !card;
  $("#over").hidden = Boolean(card);
  $("#count").textContent = card ? `${practice.done + 1} / ${total}` : "";
  if (practice.done) $("#score").textContent = format(gettext("You matched %(right)s of %(done)s."), practice);
  lightKey(null);
  if (!card) return $("#over a").focus();
  Object.assign($(".passage").dataset, { item: card.id, answer: "" });
  drawPassage(card, [], [...tags(card), element("span", { class: "muted small" }, gettext("Practice changes no label."))]);
  shownAt = performance.now();
}

function showFeedback(card, { given, answer, right, explanation }) {
  const verdict = right
    ? [element("strong", {}, gettext("Right")), chip(answer)]
    : [element("strong", { class: "bad" }, gettext("Not quite")), chip(given, { note: gettext("yours") }), "→", chip(answer)];
  const next = element("button", { class: "primary little", "data-command": "next" }, gettext("Next"), " ", element("kbd", {}, "Enter"));
  $(".passage").dataset.answer = answer;
  drawPassage(card, [], [...verdict, next, explanation && element("p", { class: "explanation lines" }, explanation)]);
  lightKey(answer);
}

async function answer({ answer: given }) {
  if (state !== "asking") return;
  const [card] = practice.items;
  state = "waiting";
  try {
    const feedback = await call("POST", `${kind}/practice`, { item: card.id, answer: given, seconds: secondsSince(shownAt) });
    practice.done += 1;
    practice.right += feedback.right;
    state = "told";
    showFeedback(card, feedback);
  } catch (error) {
    if (error.status === 409) return location.reload(); // the gold has changed
    state = "asking";
    toast(error.message);
  }
}

function next() {
  if (state !== "told") return;
  practice.items.shift();
  show();
}

bind({ answer, next, guide: openGuide });
show();
if ("opens" in $("#guide").dataset) openGuide();
$("#guide").addEventListener("close", () => (shownAt = performance.now()));
