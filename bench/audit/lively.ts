// Runs made-up feeds in which nothing is wrong, and approves whatever is held.
import { LIVELY_FEEDS, WILD_FEEDS } from '../../test/audit/support/feeds';
import { holding, MemoryTable } from '../../test/audit/support/memory-table';
import { seeded } from '../../test/audit/support/random';
import { outOf } from './table';

const RUNS = 70;
/** A wild feed's first load and ten releases aren't counted. */
const LEARNING_RUNS = 11;
// The tests use the first few seeds.
const FIRST_SEED = 1000;

export async function lively(): Promise<string[][]> {
  const lines = [['Made-up feed', 'Runs with anything held', 'Runs with another finding']];
  for (const [name, feed] of Object.entries({ ...LIVELY_FEEDS, ...WILD_FEEDS })) {
    const [first, seeds] = name in WILD_FEEDS ? [LEARNING_RUNS, 5] : [0, 20];
    const runs = { all: 0, held: 0, noted: 0 };
    for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
      const [table, rowsOf] = [new MemoryTable(), feed(seeded(seed))];
      for (let run = 0; run < RUNS; run++) {
        const findings = await table.publish(rowsOf(run));
        if (run < first) continue;
        runs.all++;
        if (holding(findings).length > 0) runs.held++;
        else if (findings.length > 0) runs.noted++;
        for (const { message } of findings)
          console.log(`${name}, seed ${seed}, run ${run}: ${message}`);
      }
    }
    const title = name[0]!.toUpperCase() + name.slice(1);
    lines.push([title, outOf(runs.held, runs.all), String(runs.noted)]);
  }
  return lines;
}
