import { csv, defineJob, table } from 'freshet';

export default defineJob({
  source: csv('kinds.csv'),
  maxRejectedRatio: 0.5,
  target: table('kinds', {
    key: 'id',
    groupBy: ['open'],
    timeColumn: 'at',
    columns: {
      id: { type: 'integer' },
      name: {},
      price: { type: 'number' },
      open: { type: 'boolean' },
      day: { type: 'date' },
      at: { type: 'timestamp' },
      tags: { type: 'json' },
    },
  }),
});
