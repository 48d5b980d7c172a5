// SQL is built from fragments, which carry their parameters. A template takes only other fragments
// and numbers, so that a user's text can't become part of a statement by accident.
import type { ColumnType } from '../job/targets/column';
import type { StoredValue } from './columns/value';

export interface TypedValue {
  type: ColumnType;
  value: StoredValue;
}

export class Sql {
  /** Text, and the parameters that stand between it. */
  constructor(readonly pieces: readonly (string | TypedValue)[]) {}

  get parameters(): TypedValue[] {
    return this.pieces.filter((piece) => typeof piece !== 'string');
  }

  /** The text, with each parameter as `spell` writes it. */
  text(spell: (parameter: TypedValue) => string): string {
    return this.pieces.map((piece) => (typeof piece === 'string' ? piece : spell(piece))).join('');
  }
}

/** By a plain loop, which is several times as fast as `flatMap`: the API builds SQL for each request. */
function append(pieces: (string | TypedValue)[], part: Sql | number | string): void {
  if (part instanceof Sql) for (const piece of part.pieces) pieces.push(piece);
  else if (part !== '') pieces.push(String(part));
}

export function sql(texts: TemplateStringsArray, ...fragments: readonly (Sql | number)[]): Sql {
  const pieces = [texts[0]!];
  fragments.forEach((fragment, at) => {
    append(pieces, fragment);
    append(pieces, texts[at + 1]!);
  });
  return new Sql(pieces);
}

/** Text that is SQL already, such as a quoted name or a type. */
export const raw = (text: string): Sql => new Sql([text]);

export const parameter = (value: StoredValue, type: ColumnType = 'text'): Sql =>
  new Sql([{ type, value }]);

export function list(fragments: readonly (Sql | number)[], separator = ', '): Sql {
  const pieces: (string | TypedValue)[] = [];
  fragments.forEach((fragment, at) => {
    if (at > 0) append(pieces, separator);
    append(pieces, fragment);
  });
  return new Sql(pieces);
}

export const NULL = raw('NULL');
export const TRUE = raw('1 = 1');
export const FALSE = raw('1 = 0');

/** `TRUE` itself if nothing is asked. */
export const and = (conditions: readonly Sql[]): Sql => joined(conditions, 'AND', TRUE, FALSE);

/** `FALSE` itself if nothing is offered. */
export const or = (conditions: readonly Sql[]): Sql => joined(conditions, 'OR', FALSE, TRUE);

/** As `or`, but never null, and for any number of conditions: SQLite nests a chain of ORs. */
export function anyHolds(conditions: readonly Sql[]): Sql {
  if (conditions.length === 0) return FALSE;
  const cases = conditions.map((condition) => sql`WHEN ${condition} THEN 1`);
  return sql`CASE ${list(cases, ' ')} ELSE 0 END = 1`;
}

export const not = (condition: Sql): Sql =>
  condition === TRUE ? FALSE : condition === FALSE ? TRUE : sql`NOT (${condition})`;

/** Empty for `TRUE`, which lets a store count without reading rows. */
export const where = (condition: Sql): Sql =>
  condition === TRUE ? raw('') : sql`WHERE ${condition}`;

function joined(conditions: readonly Sql[], word: string, neutral: Sql, decisive: Sql): Sql {
  if (conditions.includes(decisive)) return decisive;
  const others = conditions.filter((condition) => condition !== neutral);
  if (others.length <= 1) return others[0] ?? neutral;
  return sql`(${list(others, ` ${word} `)})`;
}

/** What a statement calls one of its tables. */
export class Alias extends Sql {
  constructor(name: string) {
    super([name]);
  }

  /** `column` is quoted already. */
  dot(column: Sql): Sql {
    return sql`${this}.${column}`;
  }
}

/** A row of the job's table, of a stage, of a plan, and of a journal. */
export const ROW = new Alias('t');
export const STAGED = new Alias('s');
export const PLANNED = new Alias('p');
export const ENTRY = new Alias('j');
