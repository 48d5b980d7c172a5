import type { IncomingHttpHeaders } from 'node:http';
import type { FileSource } from '../../../job/sources/file';
import type { Contents, Reading } from '../../formats/contents';
import { MOST_UNPACKED_BYTES } from '../../../data/limits';
import { peek } from '../../formats/peek';
import { openText, WEB_PAGE } from '../../formats/text';
import type { Sheet } from '../../formats/workbook/workbook';
import type { LastLine } from './last-line';
import type { PackedWorkbook, Unpacked } from './unpack';

/** Hands a file to its format's reader, whose code is loaded only now. */
export async function readFormat(
  source: FileSource,
  unpacked: Unpacked,
  { lastLine, headers }: { lastLine: LastLine; headers?: IncomingHttpHeaders },
  reading: Reading,
): Promise<Contents> {
  if (unpacked.form === 'workbook') {
    if (source.kind !== 'xlsx') throw new Error('The file is a workbook. Read it with xlsx().');
    const { readWorkbook } = await import('../../formats/workbook/read.js');
    return readWorkbook(await sheetsOf(unpacked, reading), source.options, reading);
  }
  if (unpacked.form === 'parquet') {
    if (source.kind !== 'parquet') throw new Error('The file is Parquet. Read it with parquet().');
    const { readParquet } = await import('../../formats/parquet/read.js');
    return readParquet(
      await unpacked.onDisk(),
      source.options.maxUnpackedBytes ?? MOST_UNPACKED_BYTES,
      reading,
    );
  }
  if (source.kind === 'xlsx' || source.kind === 'parquet') {
    const { seen, throwIfFailed } = await peek(unpacked.chunks, 16_384, (chunk) => chunk.length);
    throwIfFailed();
    const start = String(Buffer.concat(seen));
    const wanted = source.kind === 'xlsx' ? 'an .xlsx, .xls or .ods workbook' : 'Parquet';
    throw new Error(`The file is not ${wanted}: ${reading.quote(start)}.${tableHint(start)}`);
  }

  const text = await openText(unpacked.chunks, source.options.encoding, headers?.['content-type']);
  if (source.kind !== 'html' && WEB_PAGE.test(text.start)) {
    const quote = reading.quote(text.start);
    throw new Error(`A web page came in place of the file: ${quote}.${tableHint(text.start)}`);
  }
  switch (source.kind) {
    case 'csv': {
      const watched = { ...text, chunks: lastLine.watch(text.chunks) };
      return (await import('../../formats/csv/read.js')).readCsv(watched, source.options, reading);
    }
    case 'fixed': {
      const watched = { ...text, chunks: lastLine.watch(text.chunks) };
      const { readFixed } = await import('../../formats/fixed/read.js');
      return readFixed(watched, source.options, reading);
    }
    case 'html':
      return (await import('../../formats/html/read.js')).readHtml(text, source.options, reading);
    case 'json':
      return (await import('../../formats/json-rows.js')).readJson(text, source.options, reading);
    case 'ndjson':
      return (await import('../../formats/ndjson.js')).readNdjson(text, source.options, reading);
    case 'xml':
      return (await import('../../formats/xml-rows.js')).readXml(text, source.options, reading);
  }
}

async function sheetsOf(packed: PackedWorkbook, { expectedColumns }: Reading): Promise<Sheet[]> {
  const { markRemover } = await import('../../formats/footnote-marks.js');
  const joinRuns = markRemover(expectedColumns);
  switch (packed.type) {
    case 'xlsx':
      return (await import('../../formats/workbook/xlsx/open.js')).openXlsx(packed.zip, joinRuns);
    case 'ods':
      return (await import('../../formats/workbook/ods/open.js')).openOds(packed.zip, joinRuns);
    case 'xls': {
      const { openXls } = await import('../../formats/workbook/xls/open.js');
      return openXls(await packed.onDisk(), joinRuns);
    }
  }
}

function tableHint(start: string): string {
  return /<table[\s>]/i.test(start) ? ' If its table is the data, read it with html().' : '';
}
