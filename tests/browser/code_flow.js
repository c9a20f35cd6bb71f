// Runs in the page, in any browser: opens a program in Code, runs it, and gives what it printed.

export default async (source) => {
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 50));
    return document.querySelector(selector);
  };
  localStorage.setItem("secret", "kept");
  await until("html[data-state=ready]");
  const files = new DataTransfer();
  files.items.add(new File([source], "id3.py"));
  const input = await until("#code-file");
  input.files = files.files;
  input.dispatchEvent(new Event("change"));
  await until("#save-code:not([disabled])");
  document.querySelector("#run-code").click();
  const result = await until("#printed, [role=alert]");
  return { printed: result.textContent, verdict: document.querySelector(".good")?.textContent };
};
