// The Parquet libraries are ES modules, which jest can't load. This writes the tests' files into a folder.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';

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
