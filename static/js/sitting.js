// A sitting: its goal, its pace, and a note when the model has learned. It lasts through reloads of its tab.

import { call } from "./api.js";
import { $, element, fill, format } from "./dom.js";

const ENDS_AFTER = 30 * 60_000;
const PACE_OVER = 20;
const FEWEST_FOR_PACE = 5;
const NOTE_STAYS = 12_000;
const GOAL = "itsugoro-goal";

function keep(storage, name, value) {
  try {
    storage.setItem(name, value);
  } catch {
    // Storage is full. Only the sitting's count is lost, at a reload.
  }
}

export class Sitting {
  /** @type {{answer: string, seconds: number, at: number}[]} */
  #given;
  #version = null;
  #note = "";
  #noteTimer = 0;

  constructor(kind) {
    this.kind = kind;
    this.name = `itsugoro-sitting:${document.body.dataset.outbox}:${kind}`;
    const earlier = JSON.parse(sessionStorage.getItem(this.name)) ?? [];
    this.#given = Date.now() - earlier.at(-1)?.at < ENDS_AFTER ? earlier : [];
    const goal = $("#goal");
    goal.value = localStorage.getItem(GOAL) ?? goal.value;
    goal.addEventListener("change", () => {
      keep(localStorage, GOAL, goal.value);
      goal.blur(); // or the next number key would choose another goal
      this.#draw();
    });
    addEventListener("pagehide", () => keep(sessionStorage, this.name, JSON.stringify(this.#given)));
    this.#draw();
    this.lookForNewModel();
  }

  add(answer, seconds) {
    this.#given.push({ answer, seconds, at: Date.now() });
    this.#draw();
  }

  takeBack() {
    this.#given.pop();
    this.#draw();
  }

  /** An import or a rollback also reorders the queue, so ask whether a newer model is in use. */
  async lookForNewModel() {
    const versions = await call("GET", "models?size=20").catch(() => null);
    if (!versions) return;
    const own = versions.results.filter((version) => version.kind === this.kind);
    const [known, live] = [this.#version, own.find((version) => version.live)];
    this.#version = own[0]?.number ?? 0;
    if (known === null || !(live?.number > known)) return;
    this.#note = format(gettext("The model has learned from %(number)s labels"), { number: live.labels.toLocaleString() });
    clearTimeout(this.#noteTimer);
    this.#noteTimer = setTimeout(() => {
      this.#note = "";
      this.#draw();
    }, NOTE_STAYS);
    this.#draw();
  }

  /** By the median, so that one interruption does not show. */
  #pace() {
    const seconds = this.#given.slice(-PACE_OVER).map((one) => one.seconds).sort((a, b) => a - b);
    if (seconds.length < FEWEST_FOR_PACE) return "";
    return format(gettext("%(seconds)s s each"), { seconds: seconds[seconds.length >> 1].toFixed(1) });
  }

  #draw() {
    const [goal, number] = [Number($("#goal").value), this.#given.length];
    const lap = this.#given.slice(Math.max(Math.ceil(number / goal) - 1, 0) * goal);
    $(".strip").style.setProperty("--goal", goal);
    fill($(".strip"), ...lap.map(({ answer }) => element("i", { "data-answer": answer })));
    $("#so-far").textContent = number;
    const news = lap.length === goal ? gettext("Goal reached. A good place for a break.") : this.#note;
    if ($("#news").textContent !== news) $("#news").textContent = news;
    $("#pace").textContent = news ? "" : this.#pace();
  }
}
