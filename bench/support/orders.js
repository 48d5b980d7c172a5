// The rows that the loading cases share: ten typed columns, with some quoted and non-ASCII text.
const { appendFileSync, writeFileSync } = require('node:fs');

const TABLE = 'bench_orders';
const COLUMNS = {
  id: 'text',
  customer: 'text',
  email: 'text',
  city: 'text',
  status: 'text',
  quantity: 'integer',
  price: 'number',
  paid: 'boolean',
  ordered_on: 'date',
  note: 'text',
};
const NAMES = Object.keys(COLUMNS);

const GIVEN = ['Ada', 'Minjun', 'Chidi', 'Priya', 'Oliver', 'Hannah', 'Mateo', 'Yuki'];
const FAMILY = ['Kim', 'Okafor', 'Novak', 'Silva', 'Haddad', 'Larsen', 'Tanaka'];
const CITIES = ['Lagos', 'Zürich', '서울', 'Lima', 'Oslo', 'Toronto', 'Mumbai', 'Perth', 'Cairo'];
const STATUSES = ['new', 'packed', 'shipped', 'delivered', 'returned'];
const NOTES = ['leave at the door', 'gift wrap', 'call on arrival', '"fragile, keep upright"'];
/** A prime, so that its multiples meet each row once. */
const SCATTERING_STEP = 15_485_863;
const ORDER_DAYS = 1500;
const DAYS = Array.from({ length: 2 * ORDER_DAYS }, (_, day) =>
  new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
);

/** Scatters the 32-bit numbers, and never gives two the same result. */
function scattered(number) {
  let bits = Math.imul(number ^ (number >>> 16), 0x45d9f3b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

function lineOf(number, options) {
  const { randomKeys = false, changeEvery = Infinity, daysLater = 0, revised, asJson } = options;
  const isChanged = revised
    ? number % 100 === 99 && number % 500 !== 499
    : (number + 1) % changeEvery === 0;
  let bits = number + 1;
  const below = (limit) => (bits = scattered(bits + limit)) % limit;
  const oneOf = (list) => list[below(list.length)];
  const [given, family] = [oneOf(GIVEN), oneOf(FAMILY)];
  const suffix = revised && number % 1000 === 499 ? 'B' : '';
  const cells = [
    `K${String(randomKeys ? scattered(number) : number).padStart(10, '0')}${suffix}`,
    `${given} ${family}`,
    `${given.toLowerCase()}${below(100_000)}@example.org`,
    oneOf(CITIES),
    oneOf(STATUSES),
    below(500) + (isChanged ? 1 : 0),
    (below(100_000) / 100).toFixed(2),
    below(2),
    DAYS[below(ORDER_DAYS) + daysLater],
    oneOf(NOTES),
  ];
  if (!asJson) return cells.join(',');
  const valueOf = (name, cell) =>
    name === 'price' ? Number(cell) : name === 'note' ? cell.replaceAll('"', '') : cell;
  return JSON.stringify(
    Object.fromEntries(NAMES.map((name, at) => [name, valueOf(name, cells[at])])),
  );
}

/**
 * The same file for the same arguments. `changeEvery: 100` alters one row in a hundred, and
 * `daysLater` moves the date in every row. `revised` alters eight rows in a thousand, drops one and
 * adds one. `reordered` scatters the rows, and `asJson` writes NDJSON.
 */
function writeOrders(path, rows, options = {}) {
  writeFileSync(path, options.asJson ? '' : `${NAMES.join(',')}\n`);
  const numberAt = (place) => (options.reordered ? (place * SCATTERING_STEP) % rows : place);
  for (let first = 0; first < rows; first += 10_000) {
    const length = Math.min(10_000, rows - first);
    const lines = Array.from({ length }, (_, at) => lineOf(numberAt(first + at), options));
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
  return path;
}

/** `fields` stand in place of the job's `source`. */
function ordersJob(path, mode = 'upsert', { table = TABLE, fields } = {}) {
  const columns = Object.fromEntries(NAMES.map((name) => [name, { type: COLUMNS[name] }]));
  return `import { createReadStream } from 'node:fs';
import { csv, defineJob, ndjson, sql, table } from 'freshet';
export default defineJob({
  ${fields ?? `source: csv(${JSON.stringify(path)})`},
  target: table('${table}', ${JSON.stringify({ key: 'id', mode, columns })}),
});`;
}

/** For a peer's table: `types` gives the database's name for each of Freshet's, and for the key. */
function createTable(types) {
  const columns = NAMES.map((name) => `${name} ${types[name === 'id' ? 'key' : COLUMNS[name]]}`);
  return `CREATE TABLE ${TABLE} (${columns.join(', ')}, PRIMARY KEY (id))`;
}

/** Sums over every column, the same on each database, by which the loaded tables are compared. */
const CHECKSUMS = `SELECT count(*), min(id), max(id), sum(length(customer) * quantity),
  sum(length(email)), sum(CASE city WHEN '서울' THEN quantity END), sum(length(status)),
  sum(round(price * 100)), sum(CASE WHEN paid THEN 1 END),
  sum(CASE WHEN ordered_on < '2023-01-01' THEN 1 END), sum(length(note)) FROM ${TABLE}`;

module.exports = { TABLE, NAMES, CHECKSUMS, scattered, writeOrders, ordersJob, createTable };
