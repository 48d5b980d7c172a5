import type { Row } from '../../job/context';
import { isRecord } from '../../support/json';

const WRAPPERS = ['attributes', 'properties', 'node'];

/** The field in which a row with no id of its own wraps its values, as ArcGIS's and GeoJSON's do. */
export function wrapperOf(row: unknown): string | undefined {
  if (!isRecord(row)) return undefined;
  const hasValues = Object.entries(row).some(
    ([key, value]) => typeof value !== 'object' && key !== 'type' && key !== 'cursor',
  );
  return hasValues ? undefined : WRAPPERS.find((key) => isRecord(row[key]));
}

/** What the transform that `add` writes for such rows makes of one. */
export function unwrapped(row: Row, wrapper: string): Row {
  const { [wrapper]: values, ...rest } = row;
  return { ...rest, ...(values as Row) };
}
