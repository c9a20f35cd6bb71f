// Runs inline, in any browser, and says why if the page cannot start here.
(() => {
  /** @param {string} key */
  function refuse(key) {
    const start = JSON.parse(
      String(/** @type {Element} */ (document.getElementById("start")).textContent),
    );
    const message = document.createElement("p");
    message.className = "banner bad";
    message.setAttribute("role", "alert");
    const words = start.words[navigator.language.toLowerCase().split("-")[0]] || start.words.en;
    message.textContent = words[key];
    document.body.prepend(message);
    document.documentElement.setAttribute("data-state", "failed");
  }

  // A tiny WebAssembly module that uses two of the newer features that Pyodide needs.
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const referenceType = [1, 5, 1, 96, 1, 111, 0];
  const exceptionTag = [13, 3, 1, 0, 0];
  const sample = new Uint8Array(header.concat(referenceType, exceptionTag));
  // Compression came to browsers at about the same time as the module workers that Pyodide needs.
  const modern = window.WebAssembly?.validate(sample) && window.Worker && window.CompressionStream;
  if (location.protocol === "file:") refuse("from_disk");
  else if (!modern) refuse("old_browser");
  else {
    window.addEventListener("load", () => {
      if (!document.documentElement.hasAttribute("data-started")) refuse("page_failed");
    });
  }
})();
