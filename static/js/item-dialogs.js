// An item's history with a flag, and choosing a place or a span in text.

import { call } from "./api.js";
import { answerNames, chip, dialog, element, format, toast } from "./dom.js";

function submitting(form, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await action();
      form.closest("dialog").close();
    } catch (error) {
      toast(error.message);
    }
  });
  return form;
}

function historyLine(event, card) {
  const notes = [
    event.settles && gettext("settled"),
    event.source && event.source !== "tagged" && event.source,
    event.suggestion && format(gettext("suggested: %(answer)s"), { answer: answerNames[event.suggestion] }),
    event.text !== card.text && `「${event.text}」`,
    new Date(event.at).toLocaleString(document.documentElement.lang),
  ];
  const said = event.answer ? chip(event.answer) : element("span", {}, event.note ?? gettext("took the answer back"));
  const about = element("span", { class: "muted small" }, notes.filter(Boolean).join(" · "));
  return element("li", { class: "row" }, element("strong", {}, event.annotator), said, about);
}

export async function openHistory(card) {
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
    const { history } = await call("GET", `items/${card.id}`);
    list.append(...history.map((event) => historyLine(event, card)));
    if (!history.length) list.append(element("li", { class: "muted" }, gettext("No answers to show yet.")));
  } catch (error) {
    toast(error.message);
  }
}

const codePoints = (text) => [...text].length;

/** The browser counts UTF-16 units and the server code points; `chosen` gets the latter. */
function pick(title, hint, text, [from, to], chosen) {
  const area = element("textarea", { class: "picker", lang: "ja", inputmode: "none", "aria-label": hint });
  const shown = text.replaceAll("\r", " "); // a textarea would drop it, and shift every offset after it
  // Not `readonly`, which would take away the caret and with it the keyboard.
  area.addEventListener("beforeinput", (event) => event.preventDefault());
  area.addEventListener("compositionend", () => (area.value = shown));
  const form = element("form", { class: "stack" }, area, element("button", { class: "primary" }, title));
  area.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && form.requestSubmit());
  submitting(form, () => {
    const part = text.slice(area.selectionStart, area.selectionEnd);
    const start = codePoints(text.slice(0, area.selectionStart));
    return chosen(start, start + codePoints(part), part);
  });
  dialog(title, element("p", { class: "muted" }, hint), form);
  area.value = shown.slice(0, to); // for a moment, to measure how far down the selection lies
  const below = area.scrollHeight - area.clientHeight;
  area.value = shown;
  area.setSelectionRange(from, to);
  area.focus();
  area.scrollTop = below > 0 ? below + area.clientHeight / 2 : 0;
}

/** `text` begins at `offset` in the entry. What the mouse has selected on the page, else `range`, starts selected. */
export function markDate(entry, text, offset, range, done) {
  const selected = getSelection().toString().trim();
  const places = selected ? [text.indexOf(selected, range[0]), text.lastIndexOf(selected, range[0])].filter((i) => i >= 0) : [];
  const [nearest] = places.sort((a, b) => Math.abs(a - range[0]) - Math.abs(b - range[0]));
  const hint = gettext("Select the whole date, with the mouse or with Shift and the arrow keys, then press Enter.");
  pick(gettext("Mark this date"), hint, text, places.length ? [nearest, nearest + selected.length] : range, async (start, end, part) => {
    if (!part.trim()) throw new Error(hint);
    done(await call("POST", `entries/${entry}/dates`, { start: offset + start, end: offset + end, text: part }));
  });
}

export function splitSentence(card, done) {
  const hint = gettext("Put the cursor where the second sentence begins, then press Enter. Its answers move to the history.");
  pick(gettext("Split here"), hint, card.text, [0, 0], async (start) => {
    done(await call("POST", `items/${card.id}/split`, { at: card.start + start }));
  });
}
