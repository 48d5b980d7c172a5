import { type History, rowsIn } from '../../test/audit/support/histories';
import { MemoryTable } from '../../test/audit/support/memory-table';
import { seeded } from '../../test/audit/support/random';
import { FAULTS } from './faults';

const EXTENTS = [1, 1 / 3, 1 / 10];
const RELEASES_OF_EACH = 20;

/**
 * Plants each fault, to each extent, in releases spread over each history from its second on.
 * Only releases that pass as they are get one, so a hold is the fault's doing.
 */
export async function plantedFaults(histories: History[]): Promise<string[][]> {
  const random = seeded(1);
  const scores = Object.entries(FAULTS).map(([name, fault]) => ({
    name,
    fault,
    extents: EXTENTS.map((extent) => ({ extent, planted: 0, held: 0 })),
  }));
  for (const { key, releases } of histories) {
    const table = new MemoryTable({ key });
    const every = Math.ceil(releases.length / RELEASES_OF_EACH);
    for (const [number, { path, label }] of releases.entries()) {
      if (label === 'incident') continue;
      const rows = rowsIn(path);
      const { findings, publish } = await table.review(rows);
      const isChosen = number % every === 1 && label === 'ordinary' && findings.length === 0;
      for (const { fault, extents } of isChosen ? scores : []) {
        for (const score of extents) {
          const count = Math.round(score.extent * rows.length);
          const first = Math.floor(random() * (rows.length - count));
          const faulty = fault(rows, (at) => at >= first && at < first + count, key, random);
          if (!faulty) continue;
          score.planted++;
          if ((await table.review(faulty)).findings.length > 0) score.held++;
        }
      }
      publish();
    }
  }
  return [
    ['Fault', 'Releases', 'In all rows', 'In a third', 'In a tenth'],
    ...scores.map(({ name, extents }) => [
      name,
      String(extents[0]!.planted),
      ...extents.map(({ planted, held }) => `${Math.floor((100 * held) / planted)}%`),
    ]),
  ];
}
