// Prints a Parquet file that is just within a limit, or with the argument 1, just past it.
import { parquetWriteBuffer } from 'hyparquet-writer';

const [limit, above] = [process.argv[2], Number(process.argv[3])];
const count = limit === 'pages' ? 127 + 2 * above : 500 + above;
const id = { name: 'id', data: Int32Array.from({ length: count }, (_, at) => at) };
const required = (name, more) => ({ name, repetition_type: 'REQUIRED', ...more });
const head = [{ name: 'root', num_children: 2 }, required('id', { type: 'INT32' })];

const files = {
  pages: () => ({
    schema: [...head, required('v', { type: 'BYTE_ARRAY', converted_type: 'UTF8' })],
    columnData: [
      id,
      { name: 'v', data: Array(count).fill('x'.repeat(2 ** 20)), encoding: 'PLAIN' },
    ],
    pageSize: 2 ** 30,
  }),
  nested: () => ({
    schema: [
      ...head,
      required('v', { converted_type: 'LIST', num_children: 1 }),
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      required('element', { type: 'INT32' }),
    ],
    columnData: [id, { name: 'v', data: Array(count).fill(Array(10_000).fill(1)) }],
  }),
};
process.stdout.write(Buffer.from(parquetWriteBuffer({ ...files[limit](), statistics: false })));
