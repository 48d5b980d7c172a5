import type { VNode } from 'preact';
import { linkWith, type Address } from '../lib/address';
import { Chips } from '../parts/chips';
import { t } from '../words';

interface Props {
  table: { name: string; children: { name: string }[] } | null;
  /** Absent for the job's own table. */
  child: string | undefined;
  /** What the page's other filters become, since they are about one table. */
  reset: Address['filters'];
}

/** Chooses between a job's table and its child tables, if it has any. */
export function TableChoice({ table, child, reset }: Props): VNode | null {
  if (!table?.children.length) return null;
  const chips = [undefined, ...table.children.map(({ name }) => name)].map((name) => ({
    label: name ?? table.name,
    href: linkWith({ ...reset, table: name }),
    current: name === child,
  }));
  return <Chips label={t.job.table} chips={chips} />;
}
