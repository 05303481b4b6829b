// The dialog that corrects an event's day or time, or a date's days.

import { call } from "./api.js";
import { dialog, element, format, submitting, toast } from "./dom.js";

const input = (title, type, value) => {
  const field = element("input", { type, value: value ?? "", max: type === "date" ? "9999-12-31" : null });
  return [field, element("label", { class: "grow" }, title, field)];
};
const joinDays = (first, last) => (first || last ? `${first || last}/${last || first}` : "");

/** For each kind: its inputs, and for each field what the card has and what has been typed. */
const FORMS = {
  sentences(card, sameDay) {
    const [day, dayLabel] = input(gettext("Day (from 04:00 to 03:59)"), "date", card.day);
    const [time, timeLabel] = input(gettext("Time"), "time", card.time);
    const onward = element("input", { type: "checkbox" });
    const title = format(gettext("Give this day to the next %(number)s events too"), { number: sameDay.length });
    return {
      title: gettext("Correct the day or time"),
      parts: [element("div", { class: "row fields" }, dayLabel, timeLabel), sameDay.length > 0 && element("label", { class: "check" }, onward, title)],
      typed: () => [
        ...[card, ...(onward.checked ? sameDay : [])].map((one) => ({ item: one.id, field: "day", saw: one.day ?? "", value: day.value })),
        { item: card.id, field: "time", saw: card.time ?? "", value: time.value },
      ],
    };
  },
  dates(card) {
    const [first, firstLabel] = input(gettext("First day"), "date", card.first_day);
    const [last, lastLabel] = input(gettext("Last day"), "date", card.last_day);
    let single = card.first_day === card.last_day;
    first.addEventListener("input", () => single && (last.value = first.value));
    last.addEventListener("input", () => (single = false));
    return {
      title: gettext("Correct the days"),
      parts: [element("div", { class: "row fields" }, firstLabel, lastLabel)],
      typed: () => [{ item: card.id, field: "days", saw: joinDays(card.first_day, card.last_day), value: joinDays(first.value, last.value) }],
    };
  },
};

export const undoCorrections = (ids) => call("POST", "corrections/undo", { ids });

function historyLine(correction, isLatest, changed) {
  const said = correction.value === null ? gettext("went back to the prediction") : correction.value.replace("/", " – ") || gettext("cannot be told");
  const notes = [correction.source, new Date(correction.corrected_at).toLocaleString(document.documentElement.lang), correction.undone_at && format(gettext("undone by %(name)s"), { name: correction.undone_by })];
  const undo = submitting(element("form", {}, element("button", { class: "little" }, gettext("Undo"))), async () => {
    await undoCorrections([correction.id]);
    await changed([]);
  });
  const about = element("span", { class: "muted small" }, notes.filter(Boolean).join(" · "));
  return element("li", { class: "row" }, element("strong", {}, correction.annotator), element(correction.undone_at ? "s" : "span", {}, said), about, isLatest && undo);
}

/**
 * @param {import("./card.js").Card[]} sameDay the cards after this one that share its day
 * @param {(ids: number[]) => unknown} changed gets the corrections that were made
 */
export async function openCorrection(card, sameDay, changed) {
  const { title, parts, typed } = FORMS[card.kind](card, sameDay);
  async function save(corrections) {
    try {
      const made = corrections.length ? await call("POST", "corrections", { corrections }) : [];
      await changed(made.map(({ id }) => id));
    } catch (error) {
      if (error.status !== 409) throw error;
      toast(error.message); // the dialog closes, and the list shows what stands now
      await changed([]);
    }
  }
  const hint = element("p", { class: "muted small" }, gettext("Leave empty what cannot be told."));
  const form = element("form", { class: "stack" }, ...parts, hint, element("button", { class: "primary" }, gettext("Save")));
  submitting(form, () => save(typed().filter(({ saw, value }) => saw !== value)));
  const corrected = typed().filter(({ field }) => field in card.corrected);
  const back = element("form", {}, element("button", { class: "little" }, gettext("Go back to the prediction")));
  submitting(back, () => save(corrected.map((one) => ({ ...one, value: null }))));
  const list = element("ul", { class: "list" });
  dialog(title, element("p", { class: "prose", lang: "ja" }, card.text), form, corrected.length > 0 && back, list);
  form.elements[0].focus();
  try {
    const history = await call("GET", `items/${card.id}/corrections`);
    const latest = (field) => history.findLast((one) => one.field === field && !one.undone_at);
    list.append(...history.map((one) => historyLine(one, one === latest(one.field), changed)));
  } catch (error) {
    toast(error.message);
  }
}
