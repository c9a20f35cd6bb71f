"""Opens the built site in Chromium, with a clock in the page."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.site import Site, launch, settle

# Runs in the page: `timed` gives the milliseconds from an action until its answer is painted.
PROBE = """
window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ type: "longtask" });
window.settled = () => new Promise((done) => {
  const isReady = () => document.documentElement.dataset.state === "ready";
  const watcher = new MutationObserver(() => isReady() && done(watcher.disconnect()));
  if (isReady()) done();
  else watcher.observe(document.documentElement, { attributes: true });
});
window.timed = async ([selector, value]) => {
  const start = performance.now(), target = document.querySelector(selector);
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
  if (value === null) target.dispatchEvent(click);
  else {
    target.value = value;
    target.dispatchEvent(new Event(target.tagName === "SELECT" ? "change" : "input"));
  }
  await Promise.resolve();
  await settled();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
};
addEventListener("DOMContentLoaded", async () => {
  await settled();
  window.readyAt = performance.now();
});
"""


@contextmanager
def chromium():
    site = Site()
    with sync_playwright() as playwright:
        yield launch(playwright), site
    site.close()


@contextmanager
def fresh_page(browser, url, wait=True):
    context = browser.new_context(
        viewport={"width": 1440, "height": 900}, service_workers="block", locale="en"
    )
    page = context.new_page()
    page.add_init_script(PROBE)
    page.goto(url)
    if wait:
        settle(page)
    yield page
    context.close()
