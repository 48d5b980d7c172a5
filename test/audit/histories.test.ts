import { join } from 'node:path';
import { csv } from '../../src';
import { describeWithRealData, realFile, temporaryFolder } from '../support/files';
import { bench } from '../sync/store-contract/harness';
import { belibPolls, type History, unpack } from './support/histories';
import { replay } from './support/pipeline';

// `npm run bench:audit` replays them all, whole.
describeWithRealData('real releases, through the pipeline', () => {
  const folder = temporaryFolder();
  async function holds(history: History, from: number, to: number) {
    const releases = await replay(
      { ...history, releases: history.releases.slice(from, to) },
      folder,
    );
    return releases
      .filter(({ label, findings }) => label !== 'ordinary' || findings.length > 0)
      .map(({ label, findings }) => [label, ...findings.map((f) => `${f.kind} ${f.column}`)]);
  }

  test('are held when a register blanks its cities', async () => {
    expect(await holds(unpack(realFile(''), 'gov_domains', folder), 79, 84)).toEqual([
      ['incident', 'MISPLACED Organization name', 'EMPTIED City', 'EMPTIED State'],
    ]);
  });

  test('can be undone when such an incident was forced, and its correction then publishes', async () => {
    const { key, releases } = unpack(realFile(''), 'gov_domains', temporaryFolder());
    const options = { key, columns: undefined, mode: 'mirror' } as const;
    const { sync, act, sql } = await bench(
      () => `sqlite:${join(temporaryFolder(), 'data.db')}`,
      options,
    );
    const publish = (day: string, task = {}) =>
      sync([], {}, { source: csv(releases.find(({ path }) => path.includes(day))!.path), task });
    const table = async () => JSON.stringify(await sql('SELECT * FROM items ORDER BY 1'));

    await publish('2024-12-12');
    const before = await table();
    const forced = await publish('2024-12-17', { force: true });
    expect((await table()) === before).toBe(false);
    expect((await act('undo', forced)).status).toBe('SUCCESS');
    expect((await table()) === before).toBe(true);
    expect((await publish('2024-12-17')).findings).toContainEqual(
      expect.objectContaining({ kind: 'REPEATED' }),
    );
    // The correction is the earlier file again, so it ends the hold and has nothing to change.
    const corrected = await publish('2024-12-20');
    expect([corrected.status, corrected.data!.held]).toEqual(['SUCCESS', undefined]);
    expect(await publish('2025-01-03')).toMatchObject({ publication: 'PUBLISHED', findings: [] });
  });

  test('are held when dividend yields turn to 0.00', async () => {
    expect(await holds(unpack(realFile(''), 'sp500_2016', folder), 17, 27)).toEqual([
      ['incident', 'EMPTIED Dividend Yield'],
    ]);
  });

  test('hold the rows of a slip, and publish the rest', async () => {
    const { releases, ...history } = unpack(realFile(''), 'italy_provinces', folder);
    const replayed = await replay({ ...history, releases: releases.slice(607, 618) }, folder);
    const held = replayed.filter(({ findings }) => findings.length > 0);
    expect(held.map(({ label, findings }) => [label, ...findings.map(({ kind }) => kind)])).toEqual(
      [
        ['slip', 'STRAYED'],
        ['rewound', 'REWOUND'],
        ['rewound', 'REWOUND'],
      ],
    );
    expect(held[0]!.heldKeys).toEqual(held[0]!.keys);
  });

  test("hold a series' new rows for as long as they are wrong", async () => {
    expect(await holds(unpack(realFile(''), 'korea_daily', folder), 61, 65)).toEqual([
      ['slip', 'STRAYED critical'],
      ['slip', 'STRAYED critical'],
    ]);
  });

  test('pass when every row changes in every release', async () => {
    expect(await holds(unpack(realFile(''), 'nyc_coverage', folder), 0, 8)).toEqual([]);
    expect(await holds(belibPolls(realFile(''), folder), 0, 6)).toEqual([]);
  });
});
