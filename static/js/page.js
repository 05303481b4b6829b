// What every page has: forms that call the API, live jobs, and answers left unsent.

import { call } from "./api.js";
import { $, dialog, element, format, toast } from "./dom.js";
import { deliverLeftovers, unsentAnswers } from "./unsent.js";

function values(form, submitter) {
  const found = Object.fromEntries(new FormData(form, submitter));
  for (const box of form.querySelectorAll("input[type=checkbox]")) found[box.name] = box.checked;
  return found;
}

function showOnce(title, text) {
  const field = element("input", { readonly: "", value: text, "aria-label": title });
  const shown = dialog(title, field, element("p", { class: "muted" }, gettext("Copy it now. It is not shown again.")));
  field.select();
  shown.addEventListener("close", () => location.reload());
}

// A form stays busy while the next page loads, so that a double click acts once. Loading can be stopped, so not for ever.
const LEAVING = 10_000;
const leave = (form) => setTimeout(() => (form.ariaBusy = null), LEAVING);

// <form data-call="POST path">. Afterwards the page reloads, unless `data-then` gives an address
// (with %(fields)s of the reply), or `data-show` a field of the reply to show under `data-title`.
// With `data-reset`, its fields show what is stored, and go back to that if the call fails.
async function callFor(form, submitter) {
  const { call: request, then, show, title } = form.dataset;
  const [method, path] = request.split(" ");
  try {
    const reply = await call(method, path, method === "DELETE" ? undefined : values(form, submitter));
    leave(form);
    if (show) showOnce(title, reply[show]);
    else if (then) location.assign(format(then, reply ?? {}));
    else location.reload();
  } catch (error) {
    form.ariaBusy = null;
    if ("reset" in form.dataset) form.reset();
    toast(error.message);
  }
}

function unsentWarning() {
  const number = unsentAnswers();
  const warning = gettext("Answers not yet saved: %(number)s. They will wait in this browser until you sign in here again. Sign out anyway?");
  return number ? format(warning, { number }) : null;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const request = form.dataset.call;
  if (event.defaultPrevented || !(request || form.getAttribute("method") === "post")) return;
  const question = "signOut" in form.dataset ? unsentWarning() : form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return event.preventDefault();
  form.ariaBusy = "true";
  if (!request) return leave(form);
  event.preventDefault();
  callFor(form, event.submitter);
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit]")) event.target.form.requestSubmit();
});

// A reload would cancel a link that is being followed. A download also counts as one, so the pause ends.
let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = performance.now()));
const staying = () => performance.now() - leftAt > LEAVING;

async function follow(box) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, 400));
    try {
      const job = await call("GET", `jobs/${box.dataset.job}`);
      if ((job.state === "done" || job.state === "failed") && staying()) return location.reload();
      $("progress", box).value = job.progress;
      $(".stage", box).textContent = job.stage || gettext("Waiting for its turn");
      $(".no-worker", box).hidden = !job.no_worker;
    } catch (error) {
      if (error.status === 404) return location.reload();
      $(".stage", box).textContent = error.message;
    }
  }
}
document.querySelectorAll("[data-job]").forEach(follow);

deliverLeftovers();
