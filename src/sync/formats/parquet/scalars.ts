// Parquet's raw numbers as the values that they stand for, with nothing rounded.
import { exactDecimal } from '../../../data/columns/exact-number';
import { shortestFloat } from '../../../data/columns/float';
import { DAY } from '../../../job/duration';

export const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export const integerOf = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** Data frames write a missing number as NaN. */
export const floatOf = (value: number): number | null =>
  Number.isNaN(value) ? null : shortestFloat(value);

/** Bytes are a signed number, with the highest first. */
export function decimalOf(raw: Uint8Array | bigint | number, scale: number): unknown {
  const value =
    typeof raw === 'object'
      ? BigInt.asIntN(raw.length * 8, BigInt(`0x0${Buffer.from(raw).toString('hex')}`))
      : raw;
  const digits = String(value < 0 ? -value : value).padStart(scale + 1, '0');
  const fraction = scale > 0 ? `.${digits.slice(-scale)}` : '';
  return exactDecimal(
    `${value < 0 ? '-' : ''}${digits.slice(0, digits.length - scale)}${fraction}`,
  );
}

export const dateText = (days: number): string => isoText(days * DAY).replace(/T.*/, '');

/** ISO 8601 without a zone, for a count of ticks since 1970 that have `digits` decimal places. */
export function timeText(ticks: bigint, digits: number): string {
  const second = 10n ** BigInt(digits);
  const part = ((ticks % second) + second) % second;
  const fraction = `.${String(part).padStart(digits, '0')}`.replace(/\.?0*$/, '');
  return isoText(Number((ticks - part) / second) * 1000).replace('.000Z', fraction);
}

/** The hours don't wrap: `24:00:00` is the end of a day, and `00:00:00` its start. */
export function timeOfDay(ticks: bigint, digits: number): string {
  if (ticks < 0n) return `-${timeOfDay(-ticks, digits)}`;
  const hour = 3600n * 10n ** BigInt(digits);
  return String(ticks / hour).padStart(2, '0') + timeText(ticks % hour, digits).slice(13);
}

/** Databases write "infinity" as the largest number that fits. */
function isoText(milliseconds: number): string {
  const time = new Date(milliseconds);
  if (Number.isNaN(time.getTime())) return milliseconds > 0 ? 'infinity' : '-infinity';
  return time.toISOString();
}
