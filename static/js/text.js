// Drawing part of an entry with marks in it, and reading back what is selected.
// Offsets count code points in the entry, as the server's do.

import { element } from "./dom.js";

/**
 * @typedef {{text: string, start: number}} Stretch
 * @typedef {{start: number, end: number, name?: string, note?: Node}} Mark `name` is a class; `note` follows the end
 */

export const codePoints = (text) => [...text].length;

/** Where each match of a pattern lies, as marks. @param {Stretch} stretch */
export function matches({ text, start }, pattern, name) {
  return [...text.matchAll(pattern)].map((match) => {
    const from = start + codePoints(text.slice(0, match.index));
    return { start: from, end: from + codePoints(match[0]), name };
  });
}

/** Elements that each know their offset. Empty lines and margins are left out. @param {Mark[]} marks */
export function drawText(stretch, marks = []) {
  const characters = [...stretch.text];
  const [first, last] = [stretch.start, stretch.start + characters.length];
  const breaks = matches(stretch, /^\s+|\s*\n\s*|\s+$/g);
  const edges = [first, last, ...[...marks, ...breaks].flatMap((mark) => [mark.start, mark.end])];
  const cuts = [...new Set(edges)].filter((at) => first <= at && at <= last).sort((a, b) => a - b);
  return cuts.slice(1).flatMap((end, i) => {
    const start = cuts[i];
    const covers = (mark) => mark.start <= start && end <= mark.end;
    const notes = marks.filter((mark) => mark.note && mark.end === end).map((mark) => mark.note);
    const gap = breaks.find(covers);
    if (gap && (gap.start === first || gap.end === last || gap.start !== start)) return notes;
    const names = marks.filter((mark) => mark.name && covers(mark)).map((mark) => mark.name);
    const text = gap ? "\n" : characters.slice(start - first, end - first).join("");
    return [element(names.length ? "mark" : "span", { class: names.join(" ") || null, "data-start": start }, text), ...notes];
  });
}

function readSelection() {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const parts = [...document.querySelectorAll("[data-start]")].filter((part) => range.intersectsNode(part.firstChild));
  if (!parts.length) return null;
  const offset = (part, container, at, otherwise) =>
    Number(part.dataset.start) + codePoints(part.textContent.slice(0, container === part.firstChild ? at : otherwise));
  return {
    start: offset(parts[0], range.startContainer, range.startOffset, 0),
    end: offset(parts.at(-1), range.endContainer, range.endOffset, Infinity),
  };
}

// On a touch screen, tapping a button clears the selection before the click arrives.
let beforeTap = null;
addEventListener("pointerdown", (event) => (beforeTap = event.target.closest("button") && readSelection()), true);
addEventListener("keydown", () => (beforeTap = null), true);

/** @returns {{start: number, end: number} | null} what is selected in text that `drawText` drew */
export const selectedSpan = () => readSelection() ?? beforeTap;
