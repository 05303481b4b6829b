// The Data screen: uploading, the choices of a preview, and the export's options.

import { ApiError, apiUrl, call, pageHeaders } from "./api.js";
import { $, format, toast } from "./dom.js";

/** Not `fetch`, which cannot tell how much has been sent. */
function upload(zone, files) {
  if (!files.length) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > Number(zone.dataset.mostBytes)) return toast(zone.dataset.tooLarge);
  const body = new FormData();
  body.append("preview", "true");
  for (const file of files) body.append("file", file);
  const request = new XMLHttpRequest();
  const bar = $("#uploading");
  bar.hidden = false;
  request.open("POST", apiUrl("imports"));
  for (const [name, value] of Object.entries(pageHeaders())) request.setRequestHeader(name, value);
  request.responseType = "json";
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.onloadend = () => {
    if (request.status === 201) return location.assign(`${request.response.id}/`);
    bar.hidden = true;
    toast(new ApiError(request.status, request.response).message);
  };
  request.send(body);
}

const zone = $(".drop");
if (zone) {
  const chooser = $("input", zone);
  const uploadChosen = () => {
    const files = [...chooser.files];
    chooser.value = ""; // so that choosing the same file again, after a failure, is a change
    upload(zone, files);
  };
  chooser.addEventListener("change", uploadChosen);
  uploadChosen(); // files may have been chosen while this script was loading
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      toast(gettext("Zip the folder first, and drop the zip."));
    } else upload(zone, [...event.dataTransfer.files]);
  });
}

/** A choice that could not be stored is taken back. */
function choose(batch, choices) {
  call("PATCH", `imports/${batch}`, choices).then(
    () => location.reload(),
    (error) => {
      toast(error.message);
      for (const option of document.querySelectorAll("select[data-heading] option")) option.selected = option.defaultSelected;
      if (overwrite) overwrite.checked = overwrite.defaultChecked;
    },
  );
}

const overwrite = $("[data-overwrite]");
overwrite?.addEventListener("change", () => choose(overwrite.dataset.overwrite, { overwrite: overwrite.checked }));

for (const menu of document.querySelectorAll("select[data-heading]")) {
  const { batch, file, heading } = menu.dataset;
  menu.addEventListener("change", () => choose(batch, { columns: { [file]: { [heading]: menu.value } } }));
}

/** A disabled field is hidden, and is not sent. */
function offerOptions(form) {
  const { options, answers } = form.elements.table.selectedOptions[0].dataset;
  for (const input of form.querySelectorAll("input")) input.disabled = !options.split(" ").includes(input.name);
  const { slot } = form.elements;
  for (const option of slot.options) option.hidden = option.disabled = !["", ...answers.split(" ")].includes(option.value);
  if (slot.selectedOptions[0].disabled) slot.value = "";
}

const form = $("#export");
if (form) {
  let latest;
  const update = async () => {
    offerOptions(form);
    const { table, ending, ...filters } = Object.fromEntries(new FormData(form));
    const query = (latest = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
    $("#download").href = apiUrl(`export/${table}.${ending}?${query}`);
    try {
      const { rows } = await call("GET", `export/${table}/count?${query}`);
      if (query === latest) $("#rows").textContent = format(gettext("Rows: %(rows)s"), { rows: rows.toLocaleString() });
    } catch (error) {
      if (query !== latest) return;
      $("#rows").textContent = error.message;
      $("#download").removeAttribute("href");
    }
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", update);
}
