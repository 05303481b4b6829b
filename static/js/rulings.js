// Settling or flagging one item of a list, without leaving it.

import { call } from "./api.js";
import { $, chip, dialog, element, submitting, toast } from "./dom.js";

/** The key stays the same while a dialog is open, so that sending it again after a lost reply settles once. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function ask(row, title, ...fields) {
  const form = element("form", { class: "stack" }, ...fields, element("button", { class: "primary" }, title));
  dialog(title, element("p", { class: "prose excerpt", lang: "ja" }, ...$(".excerpt", row).cloneNode(true).children), form);
  return form;
}

/** `said` gives the action's answer and reason when the form is sent. */
function rule(row, form, said) {
  const action = { key: newKey(), item: Number(row.dataset.item), settles: true, seen: JSON.parse($("script", row).textContent) };
  submitting(form, async () => {
    const { refused } = await call("POST", `${row.dataset.kind}/work`, { actions: [{ ...action, ...said() }] });
    if (refused[action.key]) throw new Error(`${refused[action.key]} ${gettext("Reload the page to see it as it is now.")}`);
    location.reload();
  });
}

function settle(row) {
  const { label } = row.dataset;
  const replaces = label && element("p", { class: "muted" }, gettext("This replaces the label:"), " ", chip(label));
  const choices = element("fieldset", { class: "row choices", "aria-label": gettext("Label") }, $("#choices").content.cloneNode(true));
  const reason = element("input", { maxlength: "2000" });
  const form = ask(row, gettext("Settle"), replaces, choices, element("label", {}, gettext("A reason for those who are overruled (optional)"), reason));
  $("input", choices).focus();
  rule(row, form, () => ({ answer: form.elements.answer.value, reason: reason.value }));
}

function takeBack(row) {
  const effect = element("p", {}, gettext("Without your settlement, the other answers decide the label again. It stays in the history."));
  rule(row, ask(row, gettext("Take back"), effect), () => ({ answer: null }));
}

function flag(row) {
  const note = element("input", { required: "", maxlength: "2000", autofocus: "" });
  submitting(ask(row, gettext("Flag"), element("label", {}, gettext("A note for the reviewers"), note)), async () => {
    await call("POST", `items/${row.dataset.item}/flags`, { note: note.value });
    toast(gettext("Flagged for the reviewers."));
  });
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-settle]")) settle(target.closest("[data-item]"));
  if (target.matches("[data-take-back]")) takeBack(target.closest("[data-item]"));
  if (target.matches("[data-flag]")) flag(target.closest("[data-item]"));
});
