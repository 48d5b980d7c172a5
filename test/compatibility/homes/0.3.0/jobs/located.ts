import { changes, defineJob, table } from 'freshet';

export default defineJob({
  source: changes('fares'),
  chunkSize: 5,
  async transform(row, { fetch }) {
    const { id } = row.after ?? row;
    return { id, place: (await fetch(process.env.LOOKUP_URL, { params: { id } })).place };
  },
  target: table('located', { key: 'id' }),
});
