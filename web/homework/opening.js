// Reads the files and folders that the teacher picks or drops, and adds them to the pile.

import { isLessonFile, toBase64 } from "../link.js";
import { askOnce } from "../queries.js";
import { start } from "../start.js";
import { refresh } from "../state.js";
import { changePile, pile } from "./pile.js";

/** @typedef {{name: string, file?: File, reason?: string}} Given `reason` says why it has no file */
/** @typedef {[name: string, base64: string, reason: string]} Content */

/** How many drops of files are being read. */
export let opening = 0;

/** @param {Event} event */
export async function openPicked(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  await open(files.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  input.value = "";
}

// While Mark is on show, a file that is dropped anywhere is a hand-in, and not a table.
window.addEventListener(
  "drop",
  (event) => {
    if (!document.querySelector(".marking") || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    // The browser empties the list once this function returns, so all of it is taken now.
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    open(Promise.all(items.map(filesOfItem)).then((lists) => lists.flat()));
  },
  true,
);

/** @type {(item: DataTransferItem) => Promise<Given[]>} */
async function filesOfItem(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [{ name: file.name, file }] : [];
  const files = await filesOfEntry(entry);
  return files.length ? files : [{ name: entry.name, reason: "empty_folder" }];
}

/** @type {(entry: FileSystemEntry) => Promise<Given[]>} */
async function filesOfEntry(entry) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
      return [{ name, file: await new Promise((done, fail) => fileEntry.file(done, fail)) }];
    }
    const children = await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry));
    return (await Promise.all(children.map(filesOfEntry))).flat();
  } catch {
    return [{ name, reason: "not_opened" }];
  }
}

/** @param {FileSystemDirectoryEntry} folder the browser lists it a hundred entries at a time */
async function childrenOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const children = [];
  while (true) {
    /** @type {FileSystemEntry[]} */
    const more = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!more.length) return children.sort((one, other) => one.name.localeCompare(other.name));
    children.push(...more);
  }
}

/** @param {Given[] | Promise<Given[]>} listed */
async function open(listed) {
  opening++;
  refresh();
  const given = await listed;
  // A student could send another task, so one among the hand-ins replaces none.
  const task = given.length === 1 && (await taskIn(given[0]));
  if (task) changePile({ link: task });
  else await addToPile(given);
  opening--;
  refresh();
}

/** @param {Given} given */
async function taskIn({ name, file }) {
  if (!file || name !== file.name || file.size > start.maxBytes) return "";
  return (await isLessonFile(file).catch(() => false)) ? file.text() : "";
}

/** @param {Given[]} given */
async function addToPile(given) {
  /** @type {typeof pile.found} */
  let found = [];
  for (const batch of batchesOf(given)) {
    const files = await Promise.all(batch.map(contentOf));
    /** @type {typeof pile.found} */
    const ifStopped = batch.map(({ name }) => [name, "", "not_opened"]);
    found = found.concat((await askOnce("codes", { files })) ?? ifStopped);
  }
  // To open a file again is to take back its leaving out.
  const again = new Set(found.map(([, code]) => code));
  const leftOut = pile.leftOut.filter((code) => !again.has(code));
  changePile({ found: [...pile.found, ...found], leftOut, wasLost: false });
}

/** @param {Given[]} given a whole class's files at once might not fit in memory */
function batchesOf(given) {
  /** @type {Given[][]} */
  const batches = [];
  let room = 0;
  for (const item of given) {
    const size = item.file?.size ?? 0;
    if (size >= room) {
      batches.push([]);
      room = start.maxBytes;
    }
    batches[batches.length - 1].push(item);
    room -= size;
  }
  return batches;
}

/** @type {(given: Given) => Promise<Content>} */
async function contentOf({ name, file, reason = "" }) {
  if (!file) return [name, "", reason];
  if (file.size > start.maxBytes) return [name, "", "too_big"];
  try {
    return [name, await toBase64(file), ""];
  } catch {
    return [name, "", "not_opened"];
  }
}
