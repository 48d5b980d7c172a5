// PostgreSQL has more types than Freshet knows, so the server is asked how it would keep each value.
// A length or a scale that would cut it shows as a difference between two casts. Some types lose
// part of a value as they read it, whatever their scale, and each of those has a test here.
import { plainDecimal } from '../../columns/decimal';
import { holdsAsSingle } from '../../columns/float';
import { jsonText } from '../../columns/json-text';
import { splitNumeral } from '../../columns/numeral';
import { InvalidValue } from '../../columns/value';
import { exactDecimal } from '../../columns/exact-number';
import { parseJson } from '../../columns/json';
import type { Cell, Of, ServerColumn } from '../server/columns';
import { withSavepoint } from '../sql';
import { refusalOf } from './refusal';
import type { PostgresSession } from './session';

/** Whether the server kept all of a value, or of one element of an array. */
type Keeps = (given: string, kept: string) => boolean;

const CLOCK_ALONE = /^\s*T?[\d:.]+\s*(?:[ap]m)?\s*$/i;
const PAST_MICROSECONDS = /\.\d{6}0*[1-9]/;
const PAST_MIDNIGHT = /[T ](?:0*[1-9]\d?:\d\d|0?0:[0:.]*[1-9])/;
const ZONE_BUT_UTC = /:\d\d(?:\.\d+)?\s*(?:[+-][0:]*[1-9]|(?!UTC|GMT)[A-Z]{3})/i;

const inMicroseconds: Keeps = (given) => !PAST_MICROSECONDS.test(given);
const withoutZone: Keeps = (given, kept) =>
  inMicroseconds(given, kept) && !ZONE_BUT_UTC.test(given);
const wholeDays: Keeps = (given) => !PAST_MIDNIGHT.test(given);
const sameText: Keeps = (given, kept) => given === kept;

const KEEPS: Record<string, Keeps | undefined> = {
  name: sameText,
  char: sameText,
  oid: (given) => !given.includes('-'),
  money: (given, kept) => amountsIn(given).some((amount) => amountsIn(kept).includes(amount)),
  float4: (given) => !/\d/.test(given) || holdsAsSingle(Number(given)),
  float8: (given) => typeof exactDecimal(given) === 'number',
  time: (given, kept) => CLOCK_ALONE.test(given) && inMicroseconds(given, kept),
  timetz: (given, kept) => !/\d-\d+-\d/.test(given) && inMicroseconds(given, kept),
  interval: inMicroseconds,
  timestamptz: inMicroseconds,
  tstzrange: inMicroseconds,
  timestamp: withoutZone,
  tsrange: withoutZone,
  date: wholeDays,
  daterange: wholeDays,
};

/** What `$1,234.50` may stand for, with either decimal mark, since the server's locale chooses. */
function amountsIn(money: string): string[] {
  const digits = /[.,]?\d(?:.*\d)?/.exec(money)?.[0].replace(/\s/g, ' ') ?? '';
  return (['.', ','] as const).flatMap((mark) => {
    const numeral = splitNumeral(digits, mark);
    return (numeral && plainDecimal(`${numeral.whole}.${numeral.fraction}`)) ?? [];
  });
}

/** Gives each value in the server's spelling. It halves the list until each that is refused is alone. */
export async function castOnServer(
  session: PostgresSession,
  column: ServerColumn,
  values: readonly string[],
): Promise<(string | InvalidValue)[]> {
  const { baseType, typeName } = column;
  const { element, isArray } = column.capacity as Of<'other'>;
  const keeps = KEEPS[element];
  const elements = isArray && keeps ? `, to_json(v::text[]), to_json(v::${typeName}::text[])` : '';
  const sql = `SELECT v::${baseType}::text, v::${typeName}::text${elements} FROM unnest($1::text[]) v`;
  const texts = isArray ? values.map((value) => arrayLiteral(value, element)) : values;
  let casts: Cell[][] = [];
  const castAll = async (): Promise<void> => void (casts = (await session.send(sql, [texts])).rows);
  const refusal = await withSavepoint(session, castAll, refusalOf);
  if (refusal) {
    if (values.length <= 1) return [new InvalidValue(refusal.reason)];
    const half = values.length >> 1;
    const first = await castOnServer(session, column, values.slice(0, half));
    return first.concat(await castOnServer(session, column, values.slice(half)));
  }

  const changed = new InvalidValue(`The column's type, ${typeName}, would round or cut it.`);
  return casts.map(([whole, kept, ...lists], at) => {
    if (whole !== kept) return changed;
    if (!keeps) return String(kept);
    const [before, after] = isArray ? lists.map(elementsIn) : [[texts[at]!], [String(kept)]];
    return before!.every((given, place) => keeps(given, after![place]!)) ? String(kept) : changed;
  });
}

function elementsIn(json: Cell): string[] {
  return (JSON.parse(String(json)) as unknown[])
    .flat(Infinity)
    .filter((item) => typeof item === 'string');
}

/** A JavaScript array comes as its JSON. Any other text is left for the server to read. */
function arrayLiteral(text: string, element: string): string {
  const holdsJson = element.startsWith('json');
  const list = (items: unknown[]): string => `{${items.map(spell).join()}}`;
  const spell = (item: unknown): string => {
    if (item === null) return 'NULL';
    if (Array.isArray(item) && !holdsJson) return list(item);
    const plain = typeof item === 'string' && !holdsJson ? item : (jsonText(item) as string);
    return `"${plain.replace(/["\\]/g, '\\$&')}"`;
  };
  try {
    return text.startsWith('[') ? list(parseJson(text) as unknown[]) : text;
  } catch {
    return text;
  }
}
