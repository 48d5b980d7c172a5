import type { VNode } from 'preact';
import type { OwnTable } from '../data/types';
import { Chips } from '../parts/chips';
import { t } from '../words';

interface Props {
  table: OwnTable;
  current: string;
  href: (table: string) => string;
  countOf?: (table: string) => number | undefined;
}

/** Chooses between a job's table and its child tables, if it has any. */
export function TableChoice({ table, current, href, countOf }: Props): VNode | null {
  if (table.children.length === 0) return null;
  const chips = [table, ...table.children].map(({ name }) => ({
    label: name,
    href: href(name),
    current: name === current,
    count: countOf?.(name),
  }));
  return <Chips label={t.job.table} chips={chips} />;
}
