import { MINUTE } from './time';

export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE);
}

/** For a spreadsheet: it knows the encoding by the first character, and takes no cell for a formula. */
export function csvOf(rows: (string | null)[][]): Blob {
  const cell = (text: string | null): string =>
    text === null ? '' : `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
  const lines = rows.map((row) => `${row.map(cell).join(',')}\r\n`);
  return new Blob(['\ufeff', ...lines], { type: 'text/csv' });
}
