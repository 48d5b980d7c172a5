// The Parquet libraries are ES modules, which jest can't load. This writes the tests' files into a folder.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ByteWriter, ParquetWriter, parquetWriteBuffer } from 'hyparquet-writer';

const save = (name, options) =>
  writeFileSync(join(process.argv[2], name), Buffer.from(parquetWriteBuffer(options)));

const optional = (name, type, more) => ({ name, type, repetition_type: 'OPTIONAL', ...more });
const time = (isAdjustedToUTC) => ({
  logical_type: { type: 'TIMESTAMP', isAdjustedToUTC, unit: 'MICROS' },
});
const money = { converted_type: 'DECIMAL', scale: 2, precision: 20, type_length: 9 };

save('types.parquet', {
  schema: [
    { name: 'root', num_children: 8 },
    optional('id', 'INT64'),
    optional('name', 'BYTE_ARRAY', { converted_type: 'UTF8' }),
    optional('price', 'FIXED_LEN_BYTE_ARRAY', money),
    optional('share', 'FLOAT'),
    optional('day', 'INT32', { converted_type: 'DATE' }),
    optional('instant', 'INT64', time(true)),
    optional('local', 'INT64', time(false)),
    { name: 'fees', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    optional('element', 'FIXED_LEN_BYTE_ARRAY', money),
  ],
  columnData: Object.entries({
    id: [9007199254740993n, 2n],
    name: ['닑다', null],
    price: [9007199254740993n, -5n],
    share: [1.1, NaN],
    day: [20516, null],
    instant: [1772600767123456n, -1n],
    local: [1772600767000000n, null],
    fees: [[150n, null], null],
  }).map(([name, data]) => ({ name, data })),
});

const hex = (text) => Uint8Array.from(Buffer.from(text.replaceAll(' ', ''), 'hex'));
const required = (name, type, more) => ({ name, type, repetition_type: 'REQUIRED', ...more });
const group = (name, num_children, more) => optional(name, undefined, { num_children, ...more });

// The writer would encode a VARIANT itself, so that type is put into the footer afterwards.
const schema = [
  { name: 'root', num_children: 4 },
  optional('id', 'INT32'),
  optional('closes', 'INT64', { converted_type: 'TIME_MICROS' }),
  group('rates', 1, { converted_type: 'MAP' }),
  { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
  required('key', 'INT64', time(true)),
  optional('value', 'INT32'),
  group('extra', 3),
  required('metadata', 'BYTE_ARRAY'),
  optional('value', 'BYTE_ARRAY'),
  group('typed_value', 1),
  required('n', undefined, { num_children: 2 }),
  optional('value', 'BYTE_ARRAY'),
  optional('typed_value', 'INT32'),
];
const extra = {
  metadata: hex('01 02 00 01 02 6e 70'),
  // { p: [90071992547409.93, 2026-03-04] }
  value: hex('02 01 01 00 14  03 02 00 0a 0f  24 02 0100000000002000  2c 24500000'),
  typed_value: { n: { value: null, typed_value: 0 } },
};
const rates = [1n, 2n].map((key) => ({ key, value: Number(key) }));
const columnData = Object.entries({ id: 1, closes: 86_400_000_000n, rates, extra });
const writer = new ByteWriter();
const nested = new ParquetWriter({ writer, schema });
nested.write({ columnData: columnData.map(([name, value]) => ({ name, data: [value] })) });
schema[7].logical_type = { type: 'VARIANT' };
nested.finish();
writeFileSync(join(process.argv[2], 'nested.parquet'), Buffer.from(writer.getBuffer()));

// More values than are decoded at once, in a row group of many pages, and a group after it.
const ids = Int32Array.from({ length: 11_000 }, (_, at) => at);
save('long.parquet', {
  columnData: Array.from({ length: 100 }, (_, at) => ({
    name: `c${at}`,
    data: ids,
    type: 'INT32',
  })),
  rowGroupSize: 10_500,
  pageSize: 4096,
  codec: 'UNCOMPRESSED',
});
