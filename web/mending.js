// Changing the table a cell or a row at a time. Python writes the new text.

import { discard, offerUndo } from "./keeping.js";
import { askOnce } from "./queries.js";
import { lesson, update } from "./state.js";

let queue = Promise.resolve();

/**
 * @param {number | null} row its number, or null for a new one
 * @param {[column: string, cell: string | number][]} cells
 */
export function mend(row, cells) {
  // Each change is made to the text that the one before it left.
  queue = queue.then(async () => {
    const before = lesson.data;
    const reply = await askOnce("mended", { row, cells });
    if (!reply || lesson.data !== before) return;
    const { data, isPlain, reading, recorded } = reply;
    if (isPlain) {
      const { example } = lesson;
      update({ data, example: "" });
      return offerUndo("mended", () => lesson.data === data && update({ data: before, example }));
    }
    // A file, or a text with titles and comments, is not the same once written out: it stays as a draft.
    discard({ data, example: "", reading, recorded });
  });
}
