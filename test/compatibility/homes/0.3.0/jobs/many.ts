import { defineJob, table } from 'freshet';

export default defineJob({
  source: () => Array.from({ length: 1000 }, (_, id) => ({ id })),
  target: table('many', { key: 'id', mode: 'mirror' }),
});
