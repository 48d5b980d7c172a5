import { csv, defineJob, sessions } from 'freshet';

export default defineJob({
  source: csv('charges.csv'),
  target: sessions('charges', { key: 'plug', time: 'at', state: 'state', active: ['on'], idle: ['off'] }),
});
