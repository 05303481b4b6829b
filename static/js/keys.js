// Every command is a button with a `data-key`; the keyboard and the pointer both go through it.

/** By the key's place, not its letter, so that an input method or a layout makes no difference. */
function keyOf(event) {
  if (event.key === "?" || (event.shiftKey && event.code === "Slash")) return "?";
  return event.code.replace(/^(Digit|Numpad|Key)/, "");
}

/** @param {Record<string, (detail: {answer?: string, shift: boolean}) => void>} commands by `data-command` */
export function bind(commands) {
  const run = (button, event) => commands[button.dataset.command]({ answer: button.dataset.answer, shift: event.shiftKey });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-command]");
    if (!button) return;
    if (event.detail) button.blur(); // or the next Enter would press it again
    run(button, event);
  });

  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    // A dialog that has just closed keeps the focus until the next frame.
    const target = event.target.closest("dialog:not([open])") ? document.body : event.target;
    const typing = event.isComposing || target.closest("input:not([type=checkbox]), textarea, select");
    const shortcut = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "Z");
    const pressing = key === "Enter" && target.closest("a, button, summary");
    const held = event.repeat && !key.startsWith("Arrow");
    if (typing || shortcut || pressing || held || document.querySelector("dialog[open]")) return;
    const button = [...document.querySelectorAll("[data-key]")].find((found) => found.dataset.key === key);
    if (button) {
      event.preventDefault();
      run(button, event);
    }
  });
}
