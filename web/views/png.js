// Python's picture of the tree, painted as a PNG.

/** @type {(picture: import("../types").Replies["picture"]) => Promise<Blob | null>} null if the browser cannot make it */
export async function toPng({ svg, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  try {
    await image.decode();
    const context = canvas.getContext("2d");
    context?.drawImage(image, 0, 0, width, height);
    return context && (await new Promise((resolve) => canvas.toBlob(resolve)));
  } catch {
    return null;
  }
}
