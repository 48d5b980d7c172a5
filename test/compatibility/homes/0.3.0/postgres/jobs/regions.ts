import { defineJob, http, table } from 'freshet';

export default defineJob({
  source: http(process.env.REGIONS_URL, { each: { region: ['north', 'south'] } }),
  target: table('regions', { key: 'id', mode: 'mirror', maxShrink: 0.5 }),
});
