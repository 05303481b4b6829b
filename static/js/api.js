// Calls to the REST API.

/** `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, body) {
    const messages = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(messages) : [value]);
    super(body ? messages(body).join(" ") : gettext("The server cannot be reached."));
    this.status = status;
    this.body = body;
  }
}

export const csrfToken = () => document.cookie.match(/(?:^|; )itsugoro_csrf=([^;]*)/)?.[1] ?? "";

/** The server refuses a call if the person whose page this is is no longer the one signed in. */
export const pageHeaders = () => ({ "X-CSRFToken": csrfToken(), "X-Itsugoro-Person": document.body.dataset.person ?? "" });

/** A path with no leading slash is below the current corpus. */
export const apiUrl = (path) => (path.startsWith("/") ? path : `${document.body.dataset.api}/${path}`);

export async function call(method, path, body, signal) {
  let response, result;
  try {
    response = await fetch(apiUrl(path), {
      method,
      signal,
      headers: { "Content-Type": "application/json", ...pageHeaders() },
      body: body && JSON.stringify(body),
    });
    result = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(response?.status ?? 0, null);
  }
  if (!response.ok) throw new ApiError(response.status, result);
  return result;
}
