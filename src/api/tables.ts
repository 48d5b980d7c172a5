// Who may read what of which table. A viewer reads all that the jobs write. Anyone else reads only
// the scopes and columns of public jobs, so each view also names the jobs that it must leave out.
import type { Exposure } from '../job/define';
import {
  addsRows,
  hasNarrowerScope,
  scopesOverlap,
  tablesOf,
  type JobDescription,
  type TableDescription,
} from '../job/description';
import type { TableView } from '../protocol/rows';

export interface KnownJob {
  name: string;
  dataset: string;
  /** Absent if it can't be read, which makes its dataset private. */
  description?: Pick<JobDescription, 'public' | 'table'>;
  retired: boolean;
  /** It changes with the job's file, and with each run that may have added a column. */
  version: string;
}

/** One job's part in one table, its own or a child table. */
export interface Writing {
  job: KnownJob;
  table: TableDescription;
}

/** Tables of one name are the same, unless one is in another database. */
export const idOf = ({ name, urlInJob = '' }: TableDescription): string => `${urlInJob}/${name}`;

const EXPOSURES: Exposure[] = ['statistics', 'rows', 'changes'];

/** Whether what is exposed includes what is needed. */
const exposes = (exposed: Exposure | undefined, needed: Exposure): boolean =>
  exposed !== undefined && EXPOSURES.indexOf(exposed) >= EXPOSURES.indexOf(needed);

export const servesRows = ({ kind, columns }: TableDescription): boolean =>
  kind !== 'watched' || !!columns?.length;

export class Tables {
  private readonly byTable = new Map<string, Writing[]>();
  private readonly byDataset = new Map<string, KnownJob[]>();
  private readonly served = new Map<boolean, Map<string, TableView>>();

  constructor(readonly jobs: readonly KnownJob[]) {
    const add = <Item>(map: Map<string, Item[]>, key: string, item: Item): unknown =>
      map.get(key)?.push(item) ?? map.set(key, [item]);
    for (const job of jobs.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      add(this.byDataset, job.dataset, job);
      // SQLite takes names that differ only in case for one table.
      for (const writing of writingsOf(job))
        add(this.byTable, idOf(writing.table).toLowerCase(), writing);
    }
  }

  /** Its jobs in use, or if there are none, those that were. */
  dataset(name: string): KnownJob[] {
    const all = this.byDataset.get(name) ?? [];
    return all.some(({ retired }) => !retired) ? all.filter(({ retired }) => !retired) : all;
  }

  /** A dataset exposes the least that any of its jobs does. */
  isExposed(dataset: string, needed: Exposure): boolean {
    const jobs = this.dataset(dataset);
    const isOpen = (job: KnownJob): boolean =>
      !job.retired && exposes(job.description?.public, needed);
    return jobs.length > 0 && jobs.every(isOpen);
  }

  isPublic(writing: Writing, needed: Exposure): boolean {
    const { job } = writing;
    return !job.retired && this.isExposed(job.dataset, needed) && !this.privateTwinOf(writing);
  }

  /** A private job that adds rows to the same scope, so that nothing tells whose a row is. */
  privateTwinOf({ table: own }: Writing): KnownJob | undefined {
    const isTwin = ({ job, table }: Writing): boolean =>
      !job.retired &&
      addsRows(table) &&
      scopesOverlap(table, own) &&
      !hasNarrowerScope(table, own) &&
      !hasNarrowerScope(own, table) &&
      !this.isExposed(job.dataset, 'rows');
    return addsRows(own) ? this.sharing(own).find(isTwin)?.job : undefined;
  }

  /** Every job that writes this table, or did. */
  sharing(table: TableDescription): Writing[] {
    return this.byTable.get(idOf(table).toLowerCase()) ?? [];
  }

  /** The view of these jobs. For a stranger it hides the private ones among the rest. */
  viewOf(shown: readonly Writing[], hide: 'nothing' | 'private' | 'others'): TableView {
    const all = this.sharing(shown[0]!.table);
    // What a retired job has left is a mirror's now, and any job's if it was never private.
    const isTakenOver = ({ job, table }: Writing): boolean =>
      job.retired &&
      (hide === 'others' ||
        exposes(job.description?.public, 'rows') ||
        (addsRows(table) && shown.some((one) => one.table.mode === 'mirror')));
    const hidden = all.filter(
      (other) =>
        hide !== 'nothing' &&
        other.table.kind !== 'watched' &&
        !shown.some(({ job }) => job === other.job) &&
        !isTakenOver(other) &&
        (hide === 'others' || !this.isPublic(other, 'rows')),
    );
    const named = ({ job, table }: Writing): TableView['jobs'][number] => ({
      name: job.name,
      table,
    });
    const version = all.map(({ job }) => job.version).join();
    return { jobs: shown.map(named), hidden: hidden.map(named), version };
  }

  /**
   * The tables whose rows a caller may read, by their `idOf`. Public tables and jobs come first, so
   * that a clash of names never gives them other names for a viewer.
   */
  readableBy(isViewer: boolean): Map<string, TableView> {
    let views = this.served.get(isViewer);
    if (views) return views;
    const all = [...this.byTable.values()]
      .flat()
      .filter(({ job, table }) => !job.retired && servesRows(table));
    const rank = (writing: Writing): number =>
      (this.isPublic(writing, 'rows') ? 0 : 2) + (addsRows(writing.table) ? 0 : 1);
    const isElsewhere = ({ table }: Writing): number => Number(table.urlInJob !== undefined);
    const groups = new Map<string, Writing[]>();
    for (const writing of all.sort(
      (a, b) => rank(a) - rank(b) || isElsewhere(a) - isElsewhere(b),
    )) {
      const id = idOf(writing.table);
      if (isViewer || rank(writing) < 2) groups.set(id, [...(groups.get(id) ?? []), writing]);
    }
    const hide = isViewer ? 'nothing' : 'private';
    views = new Map([...groups].map(([id, shown]) => [id, this.viewOf(shown, hide)]));
    this.served.set(isViewer, views);
    return views;
  }

  /** Whether a stranger may see the past of all that a view shows. */
  exposesChanges({ jobs }: TableView): boolean {
    return jobs.every(({ name }) =>
      this.isExposed(this.jobs.find((job) => job.name === name)!.dataset, 'changes'),
    );
  }
}

export const writingsOf = (job: KnownJob): Writing[] =>
  tablesOf(job.description?.table).map((table) => ({ job, table }));
