// An item's history, with a flag for the reviewers.

import { call } from "./api.js";
import { answerNames, chip, dialog, element, format, submitting, toast } from "./dom.js";
import { undoEdit } from "./edits.js";

function said(event) {
  const edits = {
    split: gettext("split the sentence"),
    join: gettext("joined two sentences"),
    mark: gettext("marked a date"),
    undo: gettext("undid the change"),
  };
  return event.answer ? chip(event.answer) : element("span", {}, event.note ?? edits[event.action] ?? gettext("took the answer back"));
}

function undoForm(event, undone) {
  return submitting(element("form", {}, element("button", { class: "little" }, gettext("Undo"))), async () => {
    const back = await undoEdit(event.edit);
    if (back) await undone(back);
  });
}

function historyLine(event, card, undone) {
  const notes = [
    event.settles && gettext("settled"),
    event.reason,
    event.source && event.source !== "tagged" && event.source,
    event.suggestion && format(gettext("suggested: %(answer)s"), { answer: answerNames[event.suggestion] }),
    event.text !== card.text && `「${event.text}」`,
    new Date(event.at).toLocaleString(document.documentElement.lang),
  ];
  const about = element("span", { class: "muted small" }, notes.filter(Boolean).join(" · "));
  return element("li", { class: "row" }, element("strong", {}, event.annotator), said(event), about, event.edit && event.current && undoForm(event, undone));
}

/** `undone` gets the items that come back if an edit is undone here. */
export async function openHistory(card, undone, settling = false) {
  const list = element("ul", { class: "list" });
  const note = element("input", { required: "", maxlength: "2000", autofocus: "" });
  const label = element("label", { class: "grow" }, gettext("A note for the reviewers"), note);
  const form = element("form", { class: "row fields" }, label, element("button", {}, gettext("Flag")));
  submitting(form, async () => {
    await call("POST", `items/${card.id}/flags`, { note: note.value });
    toast(gettext("Flagged for the reviewers."));
  });
  dialog(gettext("History"), element("p", { class: "prose", lang: "ja" }, card.text), list, form);
  try {
    const { history } = await call("GET", `items/${card.id}?settling=${settling}`);
    list.append(...history.map((event) => historyLine(event, card, undone)));
    if (!history.length) list.append(element("li", { class: "muted" }, gettext("No answers to show yet.")));
  } catch (error) {
    toast(error.message);
  }
}
