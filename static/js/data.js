// The Data screen: uploading, correcting columns, and the export's row count.

import { ApiError, apiUrl, call, csrfToken } from "./api.js";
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
  request.setRequestHeader("X-CSRFToken", csrfToken());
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
  $("input", zone).addEventListener("change", (event) => upload(zone, [...event.target.files]));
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

for (const menu of document.querySelectorAll("select[data-heading]")) {
  const { batch, file, heading } = menu.dataset;
  menu.addEventListener("change", () =>
    call("PATCH", `imports/${batch}`, { columns: { [file]: { [heading]: menu.value } } }).then(
      () => location.reload(),
      (error) => toast(error.message),
    ),
  );
}

const form = $("#export");
if (form) {
  let latest;
  const update = async () => {
    const { table, ending, ...filters } = Object.fromEntries(new FormData(form));
    const query = (latest = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
    $("#download").href = apiUrl(`export/${table}.${ending}?${query}`);
    const text = await call("GET", `export/${table}/count?${query}`).then(
      ({ rows }) => format(gettext("Rows: %(rows)s"), { rows: rows.toLocaleString() }),
      (error) => error.message,
    );
    if (query === latest) $("#rows").textContent = text;
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", update);
}
