// Checks that a stored value has the shape that is expected of it.

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const text = (value) => typeof value === "string";
/** @type {Check} */
export const flag = (value) => typeof value === "boolean";
/** @type {Check} */
export const number = (value) => Number.isFinite(value);
/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(first: Check, second: Check) => Check} */
export const pair = (first, second) => (value) =>
  Array.isArray(value) && value.length === 2 && first(value[0]) && second(value[1]);
/** @type {(check: Check) => Check} */
export const maybe = (check) => (value) => value === null || check(value);
/** @type {(...allowed: unknown[]) => Check} */
export const oneOf =
  (...allowed) =>
  (value) =>
    allowed.includes(value);
/** @type {(checks: Record<string, Check>, optional?: boolean) => Check} */
export const shape = (checks, optional) => (value) =>
  value?.constructor === Object &&
  Object.keys(value).every((key) => Object.hasOwn(checks, key)) &&
  Object.entries(checks).every(
    ([key, check]) => (optional && !(key in value)) || check(value[key]),
  );
