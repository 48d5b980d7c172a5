import { defineJob, json, table } from 'freshet';

export default defineJob({
  source: json('fares.json'),
  target: table('fares', {
    key: 'id',
    mode: 'mirror',
    columns: { id: { type: 'integer' }, price: { type: 'decimal' } },
    children: { stops: table('stops', { key: 'no', parentKey: { fare_id: 'id' } }) },
  }),
});
