import { raw } from '@mikro-orm/core';

/**
 * A filter for the rows whose JSON column has this very string somewhere. `like` would ignore case
 * on SQLite, and take a `_` in it for any character.
 */
export function mentions(column: string, text: string): object {
  const lengthOfAll = `length(${column}) - length(replace(${column}, ?, ''))`;
  return { [raw(lengthOfAll, [JSON.stringify(text)])]: { $gt: 0 } };
}
