import { defineJob, table } from 'freshet';
import { buoyList } from './samples/buoys';

// Its second run publishes three changes and holds a fourth, half a minute after the start. Review
// it on the dashboard, or with `freshet diff RUN`. See docs/audit.md.
export default defineJob({
  title: 'Channel buoys',
  schedule: '30s',
  timeout: '20s',
  source: ({ since }) => buoyList({ edited: since !== null }),
  target: table('buoys', {
    key: 'buoy',
    columns: { buoy: {}, lat: { type: 'number' }, lon: { type: 'number' }, light: {} },
  }),
});
