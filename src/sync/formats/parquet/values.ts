// Parquet's values, as exact as columns need them. The library would make a decimal a double and a
// timestamp a Date, which has neither microseconds nor a way to say "no zone". So those types are
// taken off the schema that it sees, and their raw values are converted here.
import type { SchemaElement, SchemaTree } from 'hyparquet' with { 'resolution-mode': 'import' };
import { exactDecimal } from '../../../data/columns/exact-number';

export type Convert = (value: unknown) => unknown;

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const DAY_MS = 86_400_000;

/** The converter for a column's values. It changes the column's schema, as said above. */
export function takeOverTypes({ element, children }: SchemaTree): Convert {
  const [only] = children;
  let convert: Convert;
  if (!only) convert = leafConverter(element);
  else if (element.logical_type?.type === 'VARIANT') convert = (value) => value;
  else if (element.converted_type === 'LIST' && only.children.length <= 1) {
    convert = takeOverTypes(only.children[0] ?? only);
  } else if (element.converted_type === 'MAP' && only.children[1]) {
    const convertValue = takeOverTypes(only.children[1]);
    convert = (map) => mapped(map, () => convertValue);
  } else {
    const fields = new Map(children.map((child) => [child.element.name, takeOverTypes(child)]));
    convert = (struct) => mapped(struct, (name) => fields.get(name));
  }
  const any: Convert = (value) =>
    value == null ? null : Array.isArray(value) ? value.map(any) : convert(value);
  return any;
}

function mapped(object: unknown, converterOf: (name: string) => Convert | undefined): unknown {
  const entries = Object.entries(object as Record<string, unknown>);
  return Object.fromEntries(entries.map(([name, one]) => [name, converterOf(name)?.(one) ?? null]));
}

function leafConverter(element: SchemaElement): Convert {
  const { type, converted_type: legacy = '', logical_type: logical } = element;
  const raw = (convert: (value: bigint) => unknown): Convert => {
    element.converted_type = element.logical_type = undefined;
    return (value) =>
      convert(value instanceof Uint8Array ? signed(value) : BigInt(value as number));
  };
  const unit = logical && 'unit' in logical ? logical.unit : legacy.split('_')[1];
  const digits = DIGITS[unit as keyof typeof DIGITS];

  if (legacy === 'DECIMAL' || logical?.type === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return raw((value) => exactDecimal(decimalText(value, scale)));
  }
  if (legacy === 'DATE' || logical?.type === 'DATE') {
    return raw((days) => isoText(Number(days) * DAY_MS).replace(/T.*/, ''));
  }
  if (legacy.startsWith('TIMESTAMP') || logical?.type === 'TIMESTAMP') {
    const zone = logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC ? '' : 'Z';
    return raw((ticks) => timeText(ticks, digits) + zone);
  }
  if (legacy.startsWith('TIME_') || logical?.type === 'TIME') {
    return raw((ticks) => timeText(ticks, digits).slice(11));
  }
  if (legacy === 'ENUM') element.converted_type = 'UTF8';
  // Data frames write a missing number as NaN.
  if (type === 'DOUBLE') return (value) => (Number.isNaN(value) ? null : value);
  if (type === 'FLOAT')
    return (value) => (Number.isNaN(value) ? null : shortestFloat(value as number));
  return (value) => {
    if (value instanceof Uint8Array) return Buffer.from(value);
    return typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
  };
}

function signed(bytes: Uint8Array): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
}

function decimalText(value: bigint, scale: number): string {
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, '0');
  const fraction = scale > 0 ? `.${digits.slice(-scale)}` : '';
  return `${value < 0n ? '-' : ''}${digits.slice(0, digits.length - scale)}${fraction}`;
}

/** ISO 8601 without a zone, for a count of ticks since 1970 that have `digits` decimal places. */
export function timeText(ticks: bigint, digits: number): string {
  const second = 10n ** BigInt(digits);
  const part = ((ticks % second) + second) % second;
  const fraction = `.${String(part).padStart(digits, '0')}`.replace(/\.?0*$/, '');
  return isoText(Number((ticks - part) / second) * 1000).replace('.000Z', fraction);
}

/** Databases write "infinity" as the largest number that fits. */
function isoText(milliseconds: number): string {
  const time = new Date(milliseconds);
  if (Number.isNaN(time.getTime())) return milliseconds > 0 ? 'infinity' : '-infinity';
  return time.toISOString();
}

/** 1.1 rather than 1.100000023841858: the fewest digits that mean the same 32-bit float. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
