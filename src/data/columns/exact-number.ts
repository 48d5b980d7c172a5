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

let keepsEveryDigit = false;

/** For the rest of this thread, which serves one run: reads JSON's numbers as `exactDecimal` does. */
export function keepEveryDigit(): void {
  keepsEveryDigit = true;
}

/** A JSON number. Many servers print a double in 17 digits, 0.1 as 0.10000000000000001: it is 0.1. */
export function exactNumber(text: string): number | bigint | ExactNumber {
  const exact = exactDecimal(text);
  const staysExact = keepsEveryDigit || !(exact instanceof ExactNumber) || !printsADouble(text);
  return staysExact ? exact : Number(text);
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
