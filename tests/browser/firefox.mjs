// Opens a page in Firefox, evaluates the script on standard input there, and prints its result as JSON.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const puppeteer = createRequire(new URL("../../web/", import.meta.url))("puppeteer-core");
const [executablePath, url] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage();
  await page.goto(url);
  console.log(JSON.stringify(await page.evaluate(readFileSync(0, "utf8"))));
} finally {
  await browser.close();
}
