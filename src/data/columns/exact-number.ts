/** A decimal with more digits than a double holds. Columns take its text, arithmetic its value. */
export class ExactNumber {
  constructor(readonly text: string) {}

  valueOf(): number {
    return Number(this.text);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

const significantDigits = (text: string): string =>
  /[1-9](?:\d*[1-9])?/.exec(text.replace(/e.*|\./gi, ''))?.[0] ?? '';

/**
 * A JSON number that may be a double in 17 digits, as many servers print 0.1: 0.10000000000000001.
 * A `decimal` column takes its digits. To any other it is that double.
 */
export class PrintedDouble extends ExactNumber {}

/** A JSON number. `everyDigit`: it may be bound for a `decimal` column. */
export function jsonNumber(text: string, everyDigit = false): number | bigint | ExactNumber {
  const exact = exactDecimal(text);
  if (!(exact instanceof ExactNumber) || !printsADouble(text)) return exact;
  return everyDigit ? new PrintedDouble(text) : Number(text);
}

/** Whether these are the first digits of a double, and no more than tell it from the next. */
export function printsADouble(text: string): boolean {
  const digits = significantDigits(text);
  if (digits.length > 17) return false;
  return digits === significantDigits(Number(text).toPrecision(Math.max(digits.length, 1)));
}

/** A number if that prints with the same digits, and else a bigint or an `ExactNumber`. */
export function exactDecimal(text: string): number | bigint | ExactNumber {
  const value = Number(text);
  if (/^-?\d{1,100}$/.test(text)) return Number.isSafeInteger(value) ? value : BigInt(text);
  const digits = significantDigits(text);
  return digits === significantDigits(String(value)) ? value : new ExactNumber(text);
}
