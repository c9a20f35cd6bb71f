// Python's flat list of nodes, with the ways to get about in it. A node's id is its place in the list.

/** @import { FlatTree, Path } from "./types" */

const SMALL = 45; // a tree of up to this many nodes opens whole
const UNFOLDED = 16; // a bigger one opens with as many levels as keep it under this many

export class Drawing {
  /** @param {FlatTree} tree */
  constructor({ nodes, columns, classes }) {
    this.nodes = nodes;
    this.columns = columns;
    this.classes = classes;
    /** @type {number[][]} */
    this.below = new Array(nodes.length);
    this.depths = new Uint16Array(nodes.length);
    /** @type {number[]} */
    this.pruned = [];
    const perLevel = [1];
    nodes.forEach(([parent, , , , , , marks], id) => {
      if (marks?.includes("p")) this.pruned.push(id);
      if (parent < 0) return;
      this.below[parent] ??= [];
      this.below[parent].push(id);
      this.depths[id] = this.depths[parent] + 1;
      perLevel[this.depths[id]] = (perLevel[this.depths[id]] ?? 0) + 1;
    });
    let [levels, shown] = [1, 1 + (perLevel[1] ?? 0)];
    while (shown + (perLevel[levels + 1] ?? Infinity) <= UNFOLDED) shown += perLevel[++levels];
    this.openLevels = nodes.length <= SMALL ? Infinity : levels;
  }

  /** @param {number} id */
  node(id) {
    const [parent, key, branch, column, label, flat, marks = "", tied = []] = this.nodes[id];
    const counts = [];
    for (let at = 0; at < flat.length; at += 2)
      counts.push({ color: flat[at], weight: flat[at + 1] });
    counts.sort((one, other) => one.color - other.color);
    const question = column < 0 ? null : this.columns[column];
    return {
      id,
      parent,
      key,
      branch,
      question,
      color: label,
      counts,
      forced: marks.includes("f"),
      tied,
    };
  }

  /** @param {number} id */
  children(id) {
    return this.below[id] ?? [];
  }

  /** @param {number} id @returns {Path} */
  pathOf(id) {
    const [parent, key] = this.nodes[id];
    return parent < 0 ? [] : [...this.pathOf(parent), [this.columns[this.nodes[parent][3]], key]];
  }

  /** @param {Path} path @returns {number[]} the ids from the root, as far down the path as exists */
  trail(path) {
    const ids = [0];
    for (const [column, key] of path) {
      const id = ids[ids.length - 1];
      const child = this.children(id).find((childId) => this.nodes[childId][1] === key);
      if (child === undefined || this.columns[this.nodes[id][3]] !== column) break;
      ids.push(child);
    }
    return ids;
  }

  /** @param {Path} path */
  find(path) {
    return this.trail(path)[path.length] ?? -1;
  }
}
