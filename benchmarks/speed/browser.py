"""The Tag screen in Chromium."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.speed.timing import Result
from tests.support.services import program
from tests.support.site import Client

# From the key's own time stamp until the frame that shows another sentence has been drawn.
_WATCH = """window.waits = []; let pressed;
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
new MutationObserver(([{oldValue, target}]) => {
  if (oldValue === target.dataset.item) return; // the same sentence again, now with its hints
  const from = pressed;
  requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - from)));
}).observe(document.querySelector(".passage"), {attributeFilter: ["data-item"], attributeOldValue: true});"""
_BYTES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def keys(client: Client, where: str, delays: tuple[int, ...]) -> Iterator[Result]:
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=program("chromium")).new_context()
        context.add_cookies(
            [{"name": c.name, "value": c.value, "url": client.address} for c in client.cookies]
        )
        page = context.new_page()
        page.goto(f"{client.address}/c/default/tag/", wait_until="networkidle")
        yield f"{where}: the Tag page, with its first sentences", f"{page.evaluate(_BYTES) / 1000:.0f} KB"
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        page.evaluate(_WATCH)
        for delay in delays:
            conditions = {
                "offline": False,
                "latency": delay,
                "downloadThroughput": -1,
                "uploadThroughput": -1,
            }
            network.send("Network.emulateNetworkConditions", conditions)
            page.keyboard.type("5000" * 20, delay=107)  # not in step with the frames
            waits = page.evaluate("waits.splice(0)")
            assert len(waits) == 80, len(waits)
            name = f"{where}: key to next sentence, {delay} ms of network delay, median"
            yield name, f"{median(waits):.1f} ms"
        page.wait_for_selector("#saved[data-unsaved='0']")
