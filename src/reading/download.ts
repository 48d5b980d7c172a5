// A download is written to a file as fast as the database gives it, and sent from there. So however
// slow its caller is, no snapshot stays open, and no row waits in memory.
import { createHash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Download, DownloadRequest } from '../protocol/rows';
import type { Json } from '../support/json';
import { list, sql } from '../data/sql';
import type { DataStore } from '../data/stores/store';
import { inspect } from './inspection';
import { RowQuery } from './query';
import { Selection } from './selection';
import type { ShownColumn } from './shown';
import { ShownTable } from './shown-table';

const WRITTEN_AT_ONCE = 64 * 1024;
/** Without it, Excel takes the file for one in the machine's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^[=+\-@\t\r\n＝＋－＠]/;

export async function writeDownload(store: DataStore, request: DownloadRequest): Promise<Download> {
  const { view, format, path } = request;
  const hash = createHash('sha1');
  let bytes = 0;
  await store.snapshot(async () => {
    const inspection = await inspect(store, view);
    if (!inspection) return;
    const table = new ShownTable(store, view, inspection);
    const query = await RowQuery.of(table, request);
    const selection = new Selection(table);
    const valuesOf = selection.values(query.columns);
    const { header, lineOf } = (format === 'csv' ? csv : ndjson)(query.columns);
    const statement = sql`SELECT ${list(selection.all.map(({ value }) => value))} ${query.from()}
      ORDER BY ${query.order.whole().orderBy}`;

    const file = openSync(path, 'r+');
    const write = (text: string): void => {
      const buffer = Buffer.from(text);
      writeFileSync(file, buffer);
      hash.update(buffer);
      bytes += buffer.length;
    };
    try {
      let text = header;
      await store.each(
        statement,
        selection.all.map(({ type }) => type),
        (row) => {
          if ((text += lineOf(valuesOf(row))).length < WRITTEN_AT_ONCE) return;
          store.checkWanted();
          write(text);
          text = '';
        },
      );
      write(text);
    } finally {
      closeSync(file);
    }
  });
  return { bytes, digest: hash.digest('base64url') };
}

interface Format {
  header: string;
  lineOf: (values: Json[]) => string;
}

function ndjson(columns: readonly ShownColumn[]): Format {
  const names = columns.map(({ name }, at) => `${at === 0 ? '' : ','}${JSON.stringify(name)}:`);
  const lineOf: Format['lineOf'] = (values) =>
    `{${values.map((value, at) => names[at]! + JSON.stringify(value)).join('')}}\n`;
  return { header: '', lineOf };
}

function csv(columns: readonly ShownColumn[]): Format {
  const cells = columns.map(({ type }) => (value: Json): string => {
    if (value === null) return '';
    if (type === 'json' || typeof value === 'object') return textCell(JSON.stringify(value));
    // On SQLite a column of numbers may hold any text.
    const isPlain = type !== 'text' && (typeof value !== 'string' || /^-?[\d.]+$/.test(value));
    return isPlain ? String(value) : textCell(String(value));
  });
  return {
    header: `${BYTE_ORDER_MARK}${columns.map(({ name }) => textCell(name)).join()}\r\n`,
    lineOf(values) {
      let line = cells[0]!(values[0]!);
      for (let at = 1; at < cells.length; at++) line += `,${cells[at]!(values[at]!)}`;
      return `${line}\r\n`;
    },
  };
}

/** Always quoted, which tells text from numbers, and an empty one from null. */
function textCell(text: string): string {
  return `"${FORMULA.test(text) ? "'" : ''}${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
}
