// What a user does, as scripts that run inside the page. They serve Firefox and WebKit, which
// Playwright cannot drive. Each flow returns what the page then shows.

export default function flows() {
  const find = (selector) => document.querySelector(selector);
  const text = (selector) => find(selector)?.textContent.trim();
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  async function waitFor(selector) {
    while (!find(selector)) await pause(50);
    return find(selector);
  }
  async function settle() {
    await pause(100);
    await waitFor("html[data-state=ready], html[data-state=failed]");
  }
  async function click(selector) {
    (await waitFor(selector)).click();
    await settle();
  }
  async function enter(selector, value, event = "input") {
    const control = await waitFor(selector);
    control.value = value;
    control.dispatchEvent(new Event(event));
    await settle();
  }
  async function openFile(selector, name, content) {
    const files = new DataTransfer();
    files.items.add(new File([content], name));
    const input = await waitFor(selector);
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
    await settle();
  }

  /** Pastes a table, classifies a row and opens a file. */
  async function main(table, fileBytes) {
    await settle();
    await enter("#data", table);
    await enter("#rows", "1,1");
    const seen = { dict: text("#dict"), answer: text("#results .chip"), gain: text(".bar .value") };
    await openFile("#data-file", "loan.csv", new Uint8Array(fileBytes));
    return { ...seen, file: text("#tree .chip") };
  }

  /** Opens a program in Code, and runs it. */
  async function code(source) {
    localStorage.setItem("secret", "kept");
    await caches.open("secret");
    await settle();
    await click("#place-code");
    await openFile("#code-file", "id3.py", source);
    await waitFor("#save-code:not([disabled])");
    await click("#run-code");
    const result = await waitFor("#printed, [role=alert]");
    await pause(700); // A request that got out of the sandbox needs a moment to arrive.
    const cachesLeft = [await caches.has("secret"), await caches.has("pried")];
    return { printed: result.textContent, verdict: text(".good"), caches: cachesLeft };
  }

  /** Sets a homework of programs, does it as a student, and marks it. */
  async function homework(source) {
    await click("#place-practise");
    await click("#tab-set");
    await enter("#task-title", "Week 3");
    await enter("#task-kind", "program", "change");
    const link = (await waitFor("#try-task")).href;
    location.href = link;
    await enter("#student-id", "007");
    await click("#start-task");
    await click("#open-editor");
    await openFile("#code-file", "id3.py", source);
    await click("#to-homework");
    await waitFor("fieldset:not([disabled]) #save-hand-in");
    const handIn = find("#hand-in-code").value;
    await click("#leave-task");
    await click("#tab-mark");
    await enter("#mark-link", link);
    await enter("#hand-ins", handIn);
    await click("#run-programs:not([disabled])");
    while (!text(".marks td:nth-child(3)") && !find("[role=alert]")) await pause(50);
    return [text(".marks td"), text(".marks td:nth-child(3)") || text("[role=alert]")];
  }

  return { main, code, homework };
}
