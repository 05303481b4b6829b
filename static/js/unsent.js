// On every page: sends the answers that earlier visits left, and asks about those that were refused.

import { entryUrl } from "./card.js";
import { $, chip, dialog, element, fill, format } from "./dom.js";
import { outboxes, refusals } from "./outbox.js";
import { storedNames } from "./store.js";

const notice = element("p", { id: "refused", class: "notice bad row apart", role: "alert" });

function button(title, action) {
  const made = element("button", { type: "button", class: "little" }, title);
  made.addEventListener("click", action, { once: true });
  return made;
}

/** @param {import("./outbox.js").Refusal} refusal */
function question({ kind, action, cause, card }) {
  const line = element("li", { class: "stack" });
  const decide = (actions) => () => {
    refusals.delete(action.item);
    outboxes[kind].add(actions, { fromScreen: false });
    if (line.parentElement.children.length === 1) line.closest("dialog").close();
    line.remove();
    showNotice();
  };
  const yours = action.answer ? chip(action.answer) : element("span", {}, gettext("took the answer back"));
  const now = card?.answers.map(({ answer, annotator }) => chip(answer, { note: annotator })) ?? [];
  const canInsist = card && !card.retired;
  fill(
    line,
    card && element("a", { class: "prose", lang: "ja", href: entryUrl(card) }, card.text),
    element("p", { class: "muted small" }, cause),
    element("p", { class: "row" }, gettext("Yours:"), yours),
    now.length > 0 && element("p", { class: "row" }, gettext("Saved now:"), ...now),
    element(
      "p",
      { class: "row" },
      canInsist && button(gettext("Save mine anyway"), decide([{ ...action, seen: card.answers }])),
      button(gettext("Drop mine"), decide([])),
    ),
  );
  return line;
}

function askAboutRefusals() {
  const list = element("ul", { class: "list" }, ...refusals.values().map(question));
  const dropAll = () => {
    for (const drop of list.querySelectorAll("button:last-child")) drop.click();
  };
  dialog(gettext("Answers that were not saved"), list, list.children.length > 1 && button(gettext("Drop all of these"), dropAll));
}

function showNotice() {
  const number = refusals.keys().length;
  if (!number) return notice.remove();
  const look = element("button", { type: "button", class: "little" }, gettext("Look at them"));
  look.addEventListener("click", askAboutRefusals);
  fill(notice, format(gettext("Answers that were not saved: %(number)s"), { number }), look);
  ($(".dock") ?? $("main")).prepend(notice);
}

/** How many answers of the person signed in this browser still holds, in any corpus. */
export function unsentAnswers() {
  return storedNames().filter((name) => name.startsWith("itsugoro:") && name.includes(`:${document.body.dataset.person}:`)).length;
}

export function deliverLeftovers() {
  if (!document.body.dataset.outbox) return;
  addEventListener("answers-sent", showNotice);
  refusals.watch(showNotice);
  showNotice();
  for (const [kind, outbox] of Object.entries(outboxes)) {
    if (!$(`main[data-kind=${kind}]`) && outbox.waiting(1).length) outbox.sync(); // a screen sends its own kind
  }
}
