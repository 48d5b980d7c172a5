import { regularStep } from '../../support/series';
import type { GuessedColumn } from './guess-column';

/** The date in the key of a regular series. From it, a run can tell that the series has ended. */
export function timeColumnOf(columns: GuessedColumn[], key: string[]): string | undefined {
  const isRegular = ({ column: { name, options }, stored }: GuessedColumn): boolean =>
    key.includes(name) &&
    (options.type === 'date' || options.type === 'timestamp') &&
    regularStep(stored.map((time) => Date.parse(time as string))) !== undefined;
  return columns.find(isRegular)?.column.name;
}
