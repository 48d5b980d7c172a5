import { csv, defineJob, table } from 'freshet';

export default defineJob({
  source: csv('buoys.csv'),
  target: table('buoys', { key: 'id', mode: 'mirror', columns: { id: {}, lat: { type: 'number' }, lon: { type: 'number' } } }),
});
