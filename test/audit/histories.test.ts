import { describeWithRealData, realFile, temporaryFolder } from '../support/files';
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
      .filter(({ label, findings }) => label === 'incident' || findings.length > 0)
      .map(({ label, findings }) => [label, ...findings.map((f) => `${f.kind} ${f.column}`)]);
  }

  test('are held when a register blanks its cities', async () => {
    expect(await holds(unpack(realFile(''), 'gov_domains', folder), 79, 84)).toEqual([
      ['incident', 'MISPLACED Organization name', 'EMPTIED City', 'EMPTIED State'],
    ]);
  });

  test('are held when dividend yields turn to 0.00', async () => {
    expect(await holds(unpack(realFile(''), 'sp500_2016', folder), 17, 27)).toEqual([
      ['incident', 'EMPTIED Dividend Yield'],
    ]);
  });

  test('pass when every row changes in every release', async () => {
    expect(await holds(unpack(realFile(''), 'nyc_coverage', folder), 0, 8)).toEqual([]);
    expect(await holds(belibPolls(realFile(''), folder), 0, 6)).toEqual([]);
  });
});
