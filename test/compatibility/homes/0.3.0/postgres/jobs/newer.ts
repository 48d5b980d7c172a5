import { defineJob, sql, table } from 'freshet';

export default defineJob({
  source: sql('SELECT id, price FROM fares', { key: 'id', cursor: 'id' }),
  target: table('newer', { key: 'id' }),
});
