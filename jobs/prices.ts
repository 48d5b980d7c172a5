import { defineJob, table } from 'freshet';
import { priceList } from './samples/prices';

// Its second run is held, half a minute after the start. Review it on the dashboard, or with
// `freshet diff RUN` and `freshet approve RUN`. See docs/audit.md.
export default defineJob({
  title: 'Ferry fares',
  schedule: '30s',
  timeout: '20s',
  public: 'rows',
  source: ({ since }) => priceList({ inCents: since !== null }),
  target: table('prices', {
    key: 'ticket',
    columns: { ticket: {}, price: { type: 'number' } },
  }),
});
