// The Tag screen's card: the item asked about, always in view, within its entry.

import { entryUrl, framed, ownMarks } from "./card.js";
import { $, element, fill } from "./dom.js";
import { drawText } from "./text.js";

const SMALLEST = 3; // the last of the sizes in tagging.css

/** Smaller type for a long item. If even that overflows, show the date, or the sentence's ending, which decides. */
function fit() {
  const focus = $(".focus");
  for (let size = 0; size <= SMALLEST; size++) {
    focus.dataset.size = size;
    if (focus.scrollHeight <= focus.clientHeight + 1) return;
  }
  const date = $(".date", focus);
  focus.scrollTop = date ? date.offsetTop - (focus.clientHeight - date.offsetHeight) / 2 : focus.scrollHeight;
}
new ResizeObserver(fit).observe($(".passage"));

/** `advice` goes below the text. @param {import("./text.js").Mark[]} hintMarks */
export function drawPassage(card, hintMarks, advice) {
  const { before, focus, after } = framed(card);
  const marks = [...ownMarks(card), ...hintMarks];
  const about = [card.author, card.published.slice(0, 16).replace("T", " ")].filter(Boolean).map((part) => ` · ${part}`);
  fill($(".passage .about"), element("a", { href: entryUrl(card) }, card.title || card.entry_key), ...about);
  fill($(".before"), element("div", {}, ...drawText(before, marks)));
  fill($(".focus"), ...drawText(focus, marks));
  fill($(".after"), ...drawText(after, marks));
  fill($(".advice"), ...advice);
  fit();
  for (const part of document.querySelectorAll(".around")) part.scrollTop = 0;
}
