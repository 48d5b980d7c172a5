// Parquet's values, as exact as columns need them. The library would make a decimal a double and a
// timestamp a Date, which has neither microseconds nor a way to say "no zone". So those types are
// taken off the schema that it sees, and their raw values are converted here.
import type { SchemaElement, SchemaTree } from 'hyparquet' with { 'resolution-mode': 'import' };
import { jsonText } from '../../../data/columns/json-text';
import { dateText, decimalOf, floatOf, integerOf, timeOfDay, timeText } from './scalars';
import { variantOf } from './variant';

export type Convert = (value: unknown) => unknown;
type Struct = Record<string, unknown>;

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** The converter for a column's values. It changes the column's schema, as said above. */
export function takeOverTypes({ element, children }: SchemaTree): Convert {
  const convert = children.length > 0 ? groupConverter(element, children) : leafConverter(element);
  const any: Convert = (value) =>
    value == null ? null : Array.isArray(value) ? value.map(any) : convert(value);
  return any;
}

function groupConverter(element: SchemaElement, children: SchemaTree[]): Convert {
  const { converted_type: legacy, logical_type: logical } = element;
  const only = children[0]!;
  if (legacy === 'LIST' && only.children.length <= 1)
    return takeOverTypes(only.children[0] ?? only);
  const fields = children.map((child) => [child.element.name, takeOverTypes(child)] as const);
  const struct = (value: unknown): Struct =>
    Object.fromEntries(fields.map(([name, convert]) => [name, convert((value as Struct)[name])]));
  const isMap = legacy === 'MAP' && only.children.length === 2;
  if (!isMap && logical?.type !== 'VARIANT') return struct;
  // Without its type, the library gives either as the structs that it is stored in.
  element.converted_type = element.logical_type = undefined;
  if (!isMap) return (value) => variantOf(struct(value));
  const [key, item] = only.children.map((child) => child.element.name) as [string, string];
  return (value) => {
    const pairs = struct(value)[only.element.name] as Struct[];
    return Object.fromEntries(pairs.map((pair) => [keyText(pair[key]), pair[item]]));
  };
}

function keyText(key: unknown): string {
  if (Buffer.isBuffer(key)) return key.toString('hex');
  const text = typeof key === 'object' ? jsonText(key) : `${key as string | number | bigint}`;
  if (typeof text === 'string') return text;
  throw new Error(`a map's key can't be made text: ${text.reason}`);
}

function leafConverter(element: SchemaElement): Convert {
  const { type, converted_type: legacy = '', logical_type: logical } = element;
  const raw = <Raw>(convert: (value: Raw) => unknown): Convert => {
    element.converted_type = element.logical_type = undefined;
    return convert as Convert;
  };
  const unit = logical && 'unit' in logical ? logical.unit : legacy.split('_')[1];
  const digits = DIGITS[unit as keyof typeof DIGITS];

  if (legacy === 'DECIMAL' || logical?.type === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return raw((value: Uint8Array | bigint | number) => decimalOf(value, scale));
  }
  if (legacy === 'DATE' || logical?.type === 'DATE') return raw(dateText);
  if (legacy.startsWith('TIMESTAMP') || logical?.type === 'TIMESTAMP') {
    const zone = logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC ? '' : 'Z';
    return raw((ticks: bigint) => timeText(ticks, digits) + zone);
  }
  if (legacy.startsWith('TIME_') || logical?.type === 'TIME') {
    return raw((ticks: bigint | number) => timeOfDay(BigInt(ticks), digits));
  }
  if (legacy === 'ENUM') element.converted_type = 'UTF8';
  if (type === 'DOUBLE') return (value) => (Number.isNaN(value) ? null : value);
  if (type === 'FLOAT') return floatOf as Convert;
  return (value) => {
    if (value instanceof Uint8Array) return Buffer.from(value);
    return typeof value === 'bigint' ? integerOf(value) : value;
  };
}
