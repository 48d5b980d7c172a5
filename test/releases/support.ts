import { writeFiles } from '../support/files';
import { job } from '../support/project';
import type { Client } from '../support/client';

/** A mirror of `jobs/NAME.csv`. */
export const mirror = (name: string, more = '') =>
  job(
    `${more} source: csv('./${name}.csv'), target: table('${name}', { key: 'id', mode: 'mirror' })`,
  );

/** Forty shops, each in a city of its own unless `city` says otherwise. */
export function writeShops(folder: string, name: string, city = (id: number) => `City ${id}`) {
  const rows = Array.from({ length: 40 }, (_, id) => `${id},Shop ${id},${city(id)}\n`);
  writeFiles(folder, { [`jobs/${name}.csv`]: `id,name,city\n${rows.join('')}` });
}

export const blank = () => '';
export const moved = (to: string) => (id: number) => (id === 1 ? to : `City ${id}`);

/** Gives the run that did the work, once it has ended. */
export async function decide(client: Client, type: string, id: string) {
  const { answer } = await client.query(
    `mutation ($id: ID!) { answer: ${type}Run(id: $id, note: "Checked") { run { id } userErrors { code message } } }`,
    { id },
  );
  return answer.userErrors[0] ?? client.ended(answer.run.id);
}
