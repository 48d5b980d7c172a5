/** The shortest decimal that gives back this four-byte float: 0.1, and not 0.10000000149011612. */
export function shortestFloat(value: number): number {
  // Six digits always come back, and their last zeros fall away. Only the tiniest floats hold fewer.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Whether a four-byte float gives this number back. */
export const holdsAsSingle = (number: number): boolean =>
  Number.isFinite(Math.fround(number)) && shortestFloat(Math.fround(number)) === number;
