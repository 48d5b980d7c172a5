import { defineJob, table } from 'freshet';

export default defineJob({
  source: () => [1, 2, 3, 4, 5].map((id) => ({ id })),
  async transform(row, { fetch }) {
    const { id } = row.after ?? row;
    return { id, place: (await fetch(process.env.LOOKUP_URL, { params: { id } })).place };
  },
  target: table('listed', { key: 'id', mode: 'mirror' }),
});
