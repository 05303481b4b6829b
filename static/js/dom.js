// Building elements. Text only ever goes in as text.

/** @type {Record<string, string>} */
export const answerNames = JSON.parse(document.getElementById("answer-names").textContent);

export const $ = (selector, within = document) => within.querySelector(selector);

/**
 * @param {string} tag
 * @param {Record<string, string | null | undefined>} attributes
 * @param {...(Node | string | null | false | undefined)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter(Boolean));
}

/** An answer's name in its colour: solid for a label, dashed for a prediction. */
export function chip(answer, { predicted = false, note = "" } = {}) {
  const attributes = { class: predicted ? "chip predicted" : "chip", "data-answer": answer };
  return element("span", attributes, answerNames[answer], note && element("small", {}, note));
}

/** A translated message with its %(names)s filled in. */
export const format = (message, values) => interpolate(message, values, true);

export function toast(message) {
  $(".toast")?.remove();
  const shown = element("div", { class: "toast", role: "alert", popover: "manual" }, message);
  document.body.append(shown);
  shown.showPopover(); // above any open dialog
  setTimeout(() => shown.remove(), 7000);
}

/** Open a dialog that is removed when it closes. */
export function dialog(title, ...content) {
  const close = element("button", { type: "button", class: "little" }, gettext("Close"));
  const heading = element("div", { class: "row apart" }, element("h2", {}, title), close);
  const shown = element("dialog", { class: "stack", "aria-label": title }, heading, ...content);
  close.addEventListener("click", () => shown.close());
  shown.addEventListener("close", () => shown.remove());
  document.body.append(shown);
  shown.showModal();
  return shown;
}

/** Run an action when a dialog's form is sent, once however often it is pressed, and close the dialog if it works. */
export function submitting(form, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await action();
      form.closest("dialog")?.close();
    } catch (error) {
      toast(error.message);
    }
    form.ariaBusy = null;
  });
  return form;
}
