import { defineJob } from 'freshet';

export default defineJob({
  external: true,
  schedule: '30d',
});
