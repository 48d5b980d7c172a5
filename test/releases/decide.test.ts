import type { Finding, FindingKind, Holding } from '../../src/protocol/release';
import { decide, type Facts, type JudgedTable } from '../../src/sync/release/decide';

const found = (kind: FindingKind, holds: Holding): Finding => ({
  ...{ kind, holds, rows: 1, message: `${kind}.`, examples: [], share: 0, earlierShares: [] },
});
const [strayed, emptied, stalled] = [
  found('STRAYED', 'rows'),
  found('EMPTIED', 'release'),
  found('STALLED', 'nothing'),
];
const table = (findings: Finding[], audit?: JudgedTable['options']['audit']) => ({
  findings,
  options: { audit },
});
const decided = (parent: JudgedTable, more: Partial<Facts> = {}) =>
  decide({ parent, children: [], force: false, ...more });

test('a release without findings is published, and news holds nothing', () => {
  expect(decided(table([]))).toEqual({
    type: 'publish',
    holding: [],
    overruled: [],
    findings: [],
    verdicts: [],
  });
  expect(decided(table([stalled]))).toMatchObject({
    ...{ type: 'publish', holding: [], overruled: [] },
    verdicts: [{ status: 'SUCCESS', reason: 'STALLED.' }],
  });
});

test('a finding holds its rows or the release, in whichever table it is', () => {
  expect(decided(table([strayed]))).toMatchObject({ type: 'publish', holding: [strayed] });
  expect(decided(table([strayed, stalled]), { children: [table([emptied])] })).toMatchObject({
    ...{ type: 'hold', holding: [emptied, strayed], findings: [strayed, stalled, emptied] },
  });
});

test("`audit: 'warn'` overrules its own table's findings, but no shrink and no check", () => {
  const warned = table([strayed, emptied], 'warn');
  expect(decided(warned)).toMatchObject({
    type: 'publish',
    holding: [],
    overruled: [strayed, emptied],
  });
  expect(decided(warned, { children: [table([emptied])] }).type).toBe('hold');
  for (const kind of ['SHRANK', 'FAILED_CHECK'] as const)
    expect(decided(table([found(kind, 'release')], 'warn')).type).toBe('hold');
});

test('force overrules every finding, but not too many rejected rows', () => {
  const parent = table([strayed, found('FAILED_CHECK', 'release')]);
  expect(decided(parent, { force: true })).toMatchObject({
    type: 'publish',
    overruled: parent.findings,
  });
  expect(decided(parent, { force: true, rejections: [] }).type).toBe('refuse');
});

test('a part that has shrunk waits, and leaves the run incomplete', () => {
  expect(decided(table([found('SHRANK', 'rows')]))).toMatchObject({
    type: 'publish',
    verdicts: [{ status: 'INCOMPLETE' }],
  });
});

test('what was discarded is not held again, and makes nothing fresh', () => {
  const verdicts = [{ status: 'INCOMPLETE', reason: expect.stringContaining('run 7') }];
  expect(decided(table([emptied]), { discardedBy: '7' })).toMatchObject({
    type: 'refuse',
    verdicts,
  });
  expect(decided(table([strayed]), { discardedBy: '7' })).toMatchObject({
    type: 'publish',
    holding: [],
    verdicts,
  });
});
