import { csv } from '../../../src';
import { csvOf, jobOf, publisher, range } from './jobs';

async function afterLosingARow(lastLine: string) {
  const file = await publisher(csvOf(range(1, 60)));
  const { run, ids } = await jobOf(csv(file.url), { mode: 'mirror' });
  await run();
  file.text = `${csvOf(range(2, 60))}${lastLine}\n`;
  const { status, data } = await run();
  return [status, (await ids()).length, data?.undeletedSince !== undefined];
}

test.each(['File Creation Time: 0301202621:31,', 'Total,59'])(
  'a mirror deletes, though its file ends in "%s"',
  async (note) => expect(await afterLosingARow(note)).toEqual(['PARTIAL', 59, false]),
);

test('a row with no key keeps it from deleting, and the time of that is noted', async () => {
  expect(await afterLosingARow(',a')).toEqual(['PARTIAL', 60, true]);
});
