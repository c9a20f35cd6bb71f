// Copying, in every browser and within another site's frame.

/** @param {string | Promise<string | undefined>} text throws if the browser refuses every way */
export async function copyText(text) {
  try {
    // Safari wants the write to begin within the click, even if the text is still on its way.
    if (typeof text === "string") return await navigator.clipboard.writeText(text);
    const blob = text.then((arrived) =>
      arrived ? new Blob([arrived], { type: "text/plain" }) : Promise.reject(),
    );
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch (refusal) {
    const whole = await text;
    if (!whole || !copyByCommand(whole)) throw refusal;
  }
}

/** @param {string} text the old way, which a frame may use without its host's leave */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  document.addEventListener("copy", supply);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return done;
}
