export const shown = (count: number) => count.toLocaleString('en-US');

export const outOf = (held: number, all: number) =>
  all === 0 ? '' : `${shown(held)} of ${shown(all)}`;

export const percent = (held: number, all: number) =>
  all === 0 ? '' : `${Math.floor((100 * held) / all)}%`;
