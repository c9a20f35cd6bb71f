// Paste, classify and open a file, in any browser, and report what the page shows.

export default async function mainFlow(table, fileBytes) {
  const find = (selector) => document.querySelector(selector);
  async function settle() {
    do await new Promise((done) => setTimeout(done, 100));
    while (!/ready|failed/.test(document.documentElement.dataset.state));
  }
  async function type(selector, text) {
    find(selector).value = text;
    find(selector).dispatchEvent(new Event("input"));
    await settle();
  }
  await settle();
  await type("#data", table);
  await type("#rows", "1,1");
  const text = (selector) => find(selector).textContent.trim();
  const seen = { dict: text("#dict"), answer: text("#results .chip"), gain: text(".bar .value") };
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(fileBytes)], "loan.csv"));
  find("#data-file").files = files.files;
  find("#data-file").dispatchEvent(new Event("change"));
  await settle();
  return { ...seen, file: text("#tree .chip") };
}
