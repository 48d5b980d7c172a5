import { DEEPEST_NESTING } from './limits';

/** A batch ends with the row that takes it past this, however few its rows are. */
export const BATCH_BYTES = 16 * 1024 * 1024;

const SLOT_BYTES = 16;
const CONTAINER_BYTES = 48;

/** About how much memory a row or a value takes. A character counts as one byte. */
export function bytesOf(value: unknown): number {
  return measure(value, []);
}

/** `within`: the containers around the value. A job's own rows may refer to themselves. */
function measure(value: unknown, within: object[]): number {
  if (typeof value === 'string') return SLOT_BYTES + value.length;
  if (typeof value !== 'object' || value === null) return SLOT_BYTES;
  if (ArrayBuffer.isView(value)) return CONTAINER_BYTES + value.byteLength;
  if (within.length > DEEPEST_NESTING || within.includes(value)) return SLOT_BYTES;
  let bytes = CONTAINER_BYTES;
  within.push(value);
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    bytes += measure(item, within);
    // One value this large ends its batch, so there is no need to walk all of it.
    if (bytes > BATCH_BYTES && within.length > 1) break;
  }
  within.pop();
  return bytes;
}
