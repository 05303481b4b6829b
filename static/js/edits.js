// Splitting, joining and marking, which the server has to confirm; and the steps that Z goes back through.

import { call } from "./api.js";
import { $, dialog, element, submitting, toast } from "./dom.js";
import { outboxes } from "./outbox.js";
import { codePoints, selectedSpan } from "./text.js";

/** Returns the reply, or null if the edit would remove answers and its author thinks better of it. */
async function edit(path, fields = {}) {
  await outboxes[$("main").dataset.kind].flush();
  for (let removing = []; ; ) {
    try {
      return await call("POST", path, { ...fields, removing });
    } catch (error) {
      if (!error.body?.removing) throw error;
      if (!confirm(`${error.message} ${gettext("Go ahead?")}`)) return null;
      removing = error.body.removing;
    }
  }
}

export const undoEdit = (id) => edit(`edits/${id}/undo`);
export const joinSentences = (card, following) => edit(`items/${card.id}/join`, { following });

/** What has been done on this page, for Z. */
export class Steps {
  #steps = [];
  #pending = null;

  /** While an edit or its undoing is on its way, the screen is about to change, so it takes no answer. */
  get busy() {
    return Boolean(this.#pending);
  }

  /** @param {() => unknown} undo */
  addAnswer(undo) {
    this.#steps.push({ undo });
  }

  /** @param {(cards: import("./card.js").Card[]) => unknown} undone gets the items that come back */
  addEdit(id, undone) {
    if (id) this.addRequest(() => undoEdit(id), undone);
  }

  /** A step that the server has to undo. `ask` gives null if its author thinks better of it. */
  addRequest(ask, undone) {
    this.#steps.push({ ask, undone });
  }

  async wait(work) {
    this.#pending = work.catch((error) => toast(error.message)).finally(() => (this.#pending = null));
    await this.#pending;
  }

  async undo() {
    while (this.#pending) await this.#pending;
    const step = this.#steps.at(-1);
    if (step?.ask) await this.wait(this.#undoRequest(step));
    else await this.#steps.pop()?.undo();
  }

  async #undoRequest(step) {
    try {
      const back = await step.ask();
      if (!back) return;
      this.#steps.pop();
      await step.undone(back);
    } catch (error) {
      // What is refused for good must not stand in the way of earlier steps.
      if (this.#steps.at(-1) === step && [403, 404, 409].includes(error.status)) this.#steps.pop();
      throw error;
    }
  }
}

/** The browser counts UTF-16 units and the server code points; `span` and `chosen` use the latter. */
function pick(title, hint, { text, start: offset }, span, chosen) {
  const units = (at) => [...text].slice(0, Math.max(at - offset, 0)).join("").length;
  const area = element("textarea", { class: "picker", lang: "ja", inputmode: "none", "aria-label": hint });
  const shown = text.replaceAll("\r", " "); // a textarea would drop it, and shift every offset after it
  // Not `readonly`, which would take away the caret and with it the keyboard.
  area.addEventListener("beforeinput", (event) => event.preventDefault());
  area.addEventListener("compositionend", () => (area.value = shown));
  const form = element("form", { class: "stack" }, area, element("button", { class: "primary" }, title));
  area.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && form.requestSubmit());
  submitting(form, () => {
    const part = text.slice(area.selectionStart, area.selectionEnd);
    const start = offset + codePoints(text.slice(0, area.selectionStart));
    return chosen({ start, end: start + codePoints(part), text: part });
  });
  dialog(title, element("p", { class: "muted" }, hint), form);
  area.value = shown.slice(0, units(span.end)); // for a moment, to measure how far down the selection lies
  const below = area.scrollHeight - area.clientHeight;
  area.value = shown;
  area.setSelectionRange(units(span.start), units(span.end));
  area.focus();
  area.scrollTop = below > 0 ? below + area.clientHeight / 2 : 0;
}

/** What is selected on the page, else `span`, starts selected. `done` gets the date. */
export function markDate(entry, stretch, span, done) {
  const hint = gettext("Select the whole date, with the mouse or with Shift and the arrow keys, then press Enter.");
  pick(gettext("Mark this date"), hint, stretch, selectedSpan() ?? span, async (chosen) => {
    if (!chosen.text.trim()) throw new Error(hint);
    const made = await edit(`entries/${entry}/dates`, chosen);
    if (made) await done(made);
  });
}

/** `done` gets the first of the two sentences. */
export function splitSentence(card, done) {
  const hint = gettext("Put the cursor where the second sentence begins, then press Enter.");
  pick(gettext("Split here"), hint, card, { start: card.start, end: card.start }, async ({ start }) => {
    const made = await edit(`items/${card.id}/split`, { at: start });
    if (made) await done(made[0]);
  });
}
