// Values kept in the browser under one prefix, shared by its tabs.

/** Where storage is full or turned off, values last only as long as the page. */
const unstored = new Map();
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

export const storedNames = () => [...Object.keys(localStorage), ...unstored.keys()];

export class Store {
  /** @param {string} topic within this person's part of this corpus */
  constructor(topic) {
    this.prefix = `itsugoro:${document.body.dataset.outbox}:${topic}:`;
  }

  keys() {
    return storedNames().filter((name) => name.startsWith(this.prefix)).map((name) => name.slice(this.prefix.length)).sort();
  }

  /** In the order of their keys. */
  values(most = Infinity) {
    const read = (key) => unstored.get(this.prefix + key) ?? JSON.parse(localStorage.getItem(this.prefix + key));
    return this.keys().slice(0, most).map(read).filter(Boolean);
  }

  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch {
      unstored.set(this.prefix + key, value);
    }
  }

  delete(key) {
    localStorage.removeItem(this.prefix + key);
    unstored.delete(this.prefix + key);
  }

  /** @param {() => void} listener called when another tab changes a value */
  watch(listener) {
    addEventListener("storage", (event) => event.key?.startsWith(this.prefix) && listener());
  }
}
