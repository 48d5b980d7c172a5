// Arguments that several fields share.
import { Arg, ID, Int } from 'type-graphql';
import type { Actor } from '../../scheduler/runs/controls';
import { clipped } from '../../support/words';
import { requireRole } from '../auth';
import type { Context } from './context';
import { DateTime } from './fields';

type Argument = ReturnType<typeof Arg>;

const LONGEST_NOTE = 1000;

export const First = (defaultValue: number): Argument =>
  Arg('first', () => Int, {
    nullable: true,
    defaultValue,
    description: 'The size of the page, up to 1,000.',
  });

export const After = (): Argument =>
  Arg('after', () => String, { nullable: true, description: "The last page's `endCursor`." });

export const Since = (): Argument =>
  Arg('since', () => DateTime, { nullable: true, description: 'Only those from this time on.' });

export const Until = (): Argument =>
  Arg('until', () => DateTime, { nullable: true, description: 'Only those before this time.' });

export const DatasetName = (): Argument =>
  Arg('dataset', () => String, { nullable: true, description: "The dataset's name." });

export const JobName = (): Argument =>
  Arg('job', () => String, {
    nullable: true,
    description:
      "In place of `dataset`: only this job's table and scope, retired or not. Needs a token.",
  });

export const TableName = (): Argument =>
  Arg('table', () => String, {
    nullable: true,
    description: "A child table, or one of a dataset's several. Absent: the only own table.",
  });

export const RunId = (): Argument => Arg('id', () => ID, { description: "The run's id." });

export const Note = (): Argument =>
  Arg('note', () => String, { nullable: true, description: 'Why, for the record.' });

/** Who makes a change, and why, as the history records it. */
export function actorOf({ caller }: Context, note: string | null): Actor {
  return {
    actor: requireRole(caller, 'admin').name,
    note: note ? clipped(note, LONGEST_NOTE) : null,
  };
}
