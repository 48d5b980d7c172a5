import { defineJob } from 'freshet';

export default defineJob({
  schedule: '0 3 * * *',
  run() {},
});
