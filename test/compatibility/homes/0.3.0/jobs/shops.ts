import { csv, defineJob, table } from 'freshet';

export default defineJob({
  source: csv('shops.csv'),
  chunkSize: 10,
  transform: (row) => (row.id === process.env.CUT_AT ? row.no.such : row),
  target: table('shops', { key: 'id', mode: 'mirror' }),
});
