import { once } from 'node:events';
import { escapeLiteral, Query, types, type FieldDef, type QueryArrayConfig } from 'pg';
import type { ServerAddress } from '../../../support/database-url';
import { cancelPostgres } from '../../../data/drivers/cancel';
import { connectToPostgres, EXACT_OUTPUT } from '../../../data/drivers/postgres';
import { exactDecimal } from '../../../data/columns/exact-number';
import { parseJson } from '../../../data/columns/json';
import { doubleQuoted, RowCollector, type ResultColumn, type SourceDatabase } from './database';

const { BOOL, BYTEA, FLOAT4, FLOAT8, INT2, INT4, INT8, JSON, JSONB } = types.builtins;
const { NUMERIC, TIMESTAMP, TIMESTAMPTZ } = types.builtins;

const NUMBERS = new Set<number>([INT2, INT4, INT8, NUMERIC, FLOAT4, FLOAT8]);
const JSONS = new Set<number>([JSON, JSONB]);
const isoTime = (text: string): string => text.replace(' ', 'T').replace(/[+-]\d\d$/, '$&:00');

const VALUES = new Map<number, (text: string) => unknown>([
  [BOOL, (text) => text === 't'],
  [BYTEA, (text) => text.slice(2)],
  [INT2, Number],
  [INT4, Number],
  [INT8, exactDecimal],
  [FLOAT4, Number],
  [FLOAT8, Number],
  [NUMERIC, (text) => (/\d/.test(text) ? exactDecimal(text) : Number(text))],
  [TIMESTAMP, isoTime],
  [TIMESTAMPTZ, isoTime],
]);

function columnOf({ name, dataTypeID }: FieldDef, everyDigit: boolean): ResultColumn {
  const kind = NUMBERS.has(dataTypeID) ? 'number' : 'text';
  const value = JSONS.has(dataTypeID)
    ? (text: string) => parseJson(text, everyDigit)
    : (VALUES.get(dataTypeID) ?? String);
  return { name, value, exact: (text: string) => [kind, text] };
}

export async function openPostgres(
  address: ServerAddress,
  everyDigit = false,
): Promise<SourceDatabase> {
  const client = await connectToPostgres(address);
  return {
    comparesRows: true,
    quote: doubleQuoted,
    // A quoted literal takes the type of the column that it is compared with.
    literal: ([, text]) => escapeLiteral(text),
    async snapshot(work) {
      await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${EXACT_OUTPUT}`);
      try {
        return await work();
      } finally {
        await client.query('ROLLBACK').catch(() => undefined);
      }
    },
    async select(text, mostBytes) {
      // The extended protocol takes one statement only, so no query can end the transaction.
      const query = new Query({
        text,
        rowMode: 'array',
        queryMode: 'extended',
      } as QueryArrayConfig);
      const collector = new RowCollector(mostBytes);
      query.on('row', (row: unknown[]) => collector.add(row));
      const [{ fields }] = (await once(client.query(query), 'end')) as [{ fields: FieldDef[] }];
      return collector.result(fields.map((field) => columnOf(field, everyDigit)));
    },
    cancel: () => cancelPostgres(address, client),
    close: () => client.end(),
  };
}
