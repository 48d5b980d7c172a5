import { changes, defineJob, table } from 'freshet';

export default defineJob({
  source: changes('fares'),
  target: table('fares_copy', { key: 'id', audit: 'off' }),
});
