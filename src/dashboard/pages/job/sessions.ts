import type { Row } from '../../data/types';
import { cellText } from '../../lib/cells';

export interface Session {
  start: number;
  /** Null while it is open. */
  end: number | null;
  tags: string[];
}

export interface Lane {
  label: string;
  sessions: Session[];
}

/** One lane for each key, in the order of the rows. */
export function lanesOf(rows: Row[], key: string[]): Lane[] {
  const lanes = new Map<string, Lane>();
  for (const row of rows) {
    const values = key.map((column) => cellText(row[column]));
    const lane = lanes.get(JSON.stringify(values)) ?? { label: values.join(' · '), sessions: [] };
    lanes.set(JSON.stringify(values), lane);
    lane.sessions.push({
      start: Date.parse(row.started_at as string),
      end: row.ended_at === null ? null : Date.parse(row.ended_at as string),
      tags: row.tags as string[],
    });
  }
  return [...lanes.values()];
}
