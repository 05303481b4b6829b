// Other models' sets on the Models screen: uploading one, and agreeing to what a language model is sent.

import { ApiError, apiUrl, call, pageHeaders } from "./api.js";
import { $, dialog, element, submitting } from "./dom.js";

const paragraphs = (lines) => lines.map((line) => element("p", {}, line));

async function upload(form) {
  const request = { method: "POST", headers: pageHeaders(), body: new FormData(form) };
  const response = await fetch(apiUrl("suggestions"), request).catch(() => null);
  const outcome = await response?.json().catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status ?? 0, outcome);
  const report = dialog(form.elements.name.value, ...paragraphs(outcome.lines));
  if (Object.keys(outcome.stored).length) report.addEventListener("close", () => location.reload());
}

/** The run is limited to as many entries as were announced, in case an import has added more since. */
async function askBeforeSending(form) {
  const options = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  const plan = await call("GET", `suggest?${new URLSearchParams(options)}`);
  const send = submitting(element("form", {}, element("button", { class: "primary" }, gettext("Send the text"))), async () => {
    await call("POST", "suggest", { ...options, address: plan.address, limit: plan.entries });
    location.reload();
  });
  dialog(gettext("Ask a language model"), ...paragraphs(plan.lines), plan.entries > 0 && send);
}

const uploadForm = $("[data-upload]");
if (uploadForm) submitting(uploadForm, () => upload(uploadForm));
for (const form of document.querySelectorAll("[data-suggest]")) submitting(form, () => askBeforeSending(form));
