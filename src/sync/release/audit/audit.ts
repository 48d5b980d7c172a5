// The audit looks for signs that a well-formed release is wrong.
//
// 1. survey.ts reads the changed rows once, and counts for each column what became of its values.
// 2. column-rules.ts compares those counts with what the job's earlier releases showed (memory.ts).
// 3. table-rules.ts judges the release as a whole: its size, its newest time, and the last undo.
import type { Finding } from '../../../protocol/release';
import { judgeColumn } from './column-rules';
import { measure } from './measures';
import { type AuditMemory, ColumnHistory, NO_MEMORY, rememberSize } from './memory';
import type { ReleaseView } from './release';
import { survey } from './survey';
import { repeated, rewound, shrank } from './table-rules';
import { columnFinding } from './wording';

export type { AuditMemory };

export interface AuditOptions {
  maxShrink: number;
  /** False for `audit: 'off'`: only `SHRANK` applies, and no row is read. */
  checks: boolean;
}

export interface Audit {
  findings: Finding[];
  /** What the release changes, held rows included. A stamp is one value in all rows, such as a date of export. */
  moved: 'nothing' | 'stamp' | 'data';
  /**
   * What to keep for the next audit if this release is published. `approved` are the findings whose
   * rows are published with it, by an approval, `force` or `audit: 'warn'`. The others' rows are held.
   */
  remembered: (approved: readonly Finding[]) => AuditMemory;
}

/** The memory once rows that were held have been approved, apart from the rest of their release. */
export function taught(
  memory: AuditMemory | undefined,
  _approved: readonly Finding[],
): AuditMemory {
  return memory ?? NO_MEMORY;
}

export async function audit(
  release: ReleaseView,
  memory: AuditMemory | undefined,
  { maxShrink, checks }: AuditOptions,
): Promise<Audit> {
  const known = memory ?? NO_MEMORY;
  // A first load has nothing to be compared with. The columns still behave as they did.
  if (release.size === 0)
    return { findings: [], moved: 'data', remembered: () => ({ ...known, sizes: [] }) };
  // An unchanged source doesn't show that a column is steady: it may be polled often.
  if (release.inserted + release.updated + release.gone === 0) {
    return { findings: [], moved: 'nothing', remembered: () => known };
  }

  const findings = await shrank(release, known, maxShrink);
  const earlier = new Map(known.columns.map((column) => [column.name, column]));
  const columns: AuditMemory['columns'] = [];
  if (checks) {
    for (const column of await survey(release)) {
      const history = new ColumnHistory(column.name, earlier.get(column.name));
      const measures = measure(column, release.size);
      const suspicion = judgeColumn(measures, history, release.size);
      if (suspicion) findings.push(columnFinding(suspicion, history, release));
      columns.push(history.after(measures, release.size));
    }
    const isNamed = findings.some(({ column }) => column && column === release.newest?.column);
    findings.push(...(isNamed ? [] : rewound(release)), ...repeated(release));
  }
  return {
    findings,
    moved: 'data',
    remembered: (approved) => ({ ...rememberSize(known, release, approved.length > 0), columns }),
  };
}
