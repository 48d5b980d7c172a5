import { defineJob } from 'freshet';

export default defineJob({
  external: true,
  freshness: { staleAfter: '1d' },
});
