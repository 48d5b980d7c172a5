// Scores rules for when a source is overdue on rhythms.csv: when 61 public files changed.
import { readFileSync } from 'node:fs';
import { DAY } from '../../../src/job/duration';

export type Rule = (times: number[]) => number | null;

export interface Source {
  times: number[];
  /** Of the wait that followed each time. */
  labels: string[];
}

export function readSources(path: string): Source[] {
  const sources = new Map<string, Source>();
  for (const line of readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(1)) {
    const [file, time, label] = line.split(',') as [string, string, string];
    const source = sources.get(file) ?? { times: [], labels: [] };
    sources.set(file, source);
    source.times.push(Date.parse(time));
    source.labels.push(label);
  }
  return [...sources.values()];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export function score(rule: Rule, sources: Source[]) {
  const total = { outages: 0, caught: 0, ordinary: 0, falseAlarms: 0 };
  const patiences = sources.map(({ times, labels }) => {
    const ratios: number[] = [];
    for (const [at, label] of labels.slice(0, -1).entries()) {
      if (label !== 'outage' && label !== 'ordinary') continue;
      const limit = (rule(times.slice(0, at + 1)) ?? Infinity) - times[at]!;
      const wait = times[at + 1]! - times[at]!;
      total[label === 'outage' ? 'outages' : 'ordinary']++;
      if (limit < wait) total[label === 'outage' ? 'caught' : 'falseAlarms']++;
      if (label === 'ordinary') ratios.push(limit / Math.max(wait, DAY));
    }
    return median(ratios);
  });
  return { ...total, patience: median(patiences) };
}
