// The forms that start and change a round. They hold lists, which the forms of page.js cannot send.

import { call } from "./api.js";
import { $, submitting } from "./dom.js";

const LISTS = ["people", "writers"];
const form = $("#round");

function showFieldsOfSource() {
  for (const part of form.querySelectorAll("[data-sources]")) {
    part.hidden = part.disabled = !part.dataset.sources.split(" ").includes(form.elements.source.value);
  }
  const data = new FormData(form);
  $("#relabels")?.toggleAttribute("hidden", !data.has("answered") && !data.has("earlier"));
}

if (form) {
  submitting(form, async () => {
    const data = new FormData(form);
    const lists = Object.fromEntries(LISTS.map((name) => [name, data.getAll(name)]));
    const [method, path] = form.dataset.request.split(" ");
    const round = await call(method, path, { ...Object.fromEntries(data), ...lists });
    location.assign(`${document.body.dataset.home}rounds/${round.id}/`);
    await new Promise((resume) => setTimeout(resume, 10_000)); // stays busy while the page loads
  });
  form.addEventListener("change", showFieldsOfSource);
  showFieldsOfSource();
}
