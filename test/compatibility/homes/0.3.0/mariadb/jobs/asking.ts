import { defineJob, table } from 'freshet';

export default defineJob({
  source: ({ since }) => (since ? [] : [{ id: 1 }]),
  target: table('asking', { key: 'id' }),
});
