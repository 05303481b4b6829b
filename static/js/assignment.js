// Keeps the Tag screen in step with the person's rounds and the guide.

import { $ } from "./dom.js";

/**
 * The page lists the rounds, and holds the guide, as they were when it was loaded. It is loaded again when a reply
 * shows that they have changed. Unsent answers wait in the outbox meanwhile.
 */
export function followAssignment({ round, guide }) {
  const links = [...document.querySelectorAll("[data-round]")];
  const choseQueue = new URLSearchParams(location.search).get("round") === "0";
  const isKnown = round ? links.some((link) => Number(link.dataset.round) === round) : choseQueue || !links.length;
  if (!isKnown || guide > Number($("#work").dataset.guide)) return location.reload();
  for (const link of links) link.ariaCurrent = Number(link.dataset.round) === round ? "true" : null;
}
