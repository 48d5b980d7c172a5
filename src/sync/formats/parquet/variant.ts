// A VARIANT holds any value, in an encoding of its own (VariantEncoding.md of the Parquet format).
// A writer may "shred" some of it into ordinary columns (VariantShredding.md).
import { DEEPEST_NESTING, tooDeep } from '../../../data/limits';
import { dateText, decimalOf, floatOf, integerOf, timeOfDay, timeText, utf8 } from './scalars';

/** As its columns give it. */
export interface Shredded {
  value?: Buffer | null;
  typed_value?: unknown;
}

const [PRIMITIVE, SHORT_TEXT, OBJECT] = [0, 1, 2];

const decimal = (size: number) => (bytes: Buffer) =>
  decimalOf(Buffer.from(bytes.subarray(1, 1 + size)).reverse(), bytes[0]!);
const sized = (bytes: Buffer): Buffer => bytes.subarray(4, 4 + bytes.readUInt32LE());

/** By the number of their type. */
const PRIMITIVES: ((bytes: Buffer) => unknown)[] = [
  () => null,
  () => true,
  () => false,
  (bytes) => bytes.readInt8(),
  (bytes) => bytes.readInt16LE(),
  (bytes) => bytes.readInt32LE(),
  (bytes) => integerOf(bytes.readBigInt64LE()),
  (bytes) => (Number.isNaN(bytes.readDoubleLE()) ? null : bytes.readDoubleLE()),
  decimal(4),
  decimal(8),
  decimal(16),
  (bytes) => dateText(bytes.readInt32LE()),
  (bytes) => `${timeText(bytes.readBigInt64LE(), 6)}Z`,
  (bytes) => timeText(bytes.readBigInt64LE(), 6),
  (bytes) => floatOf(bytes.readFloatLE()),
  sized,
  (bytes) => utf8.decode(sized(bytes)),
  (bytes) => timeOfDay(bytes.readBigInt64LE(), 6),
  (bytes) => `${timeText(bytes.readBigInt64LE(), 9)}Z`,
  (bytes) => timeText(bytes.readBigInt64LE(), 9),
  (bytes) => bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
];

export function variantOf(shredded: Shredded & { metadata?: Buffer }): unknown {
  const { metadata = Buffer.alloc(1) } = shredded;
  if ((metadata[0]! & 15) !== 1) throw new Error('a VARIANT is of an unknown version');
  const size = (metadata[0]! >> 6) + 1;
  const numberAt = (index: number): number => metadata.readUIntLE(1 + index * size, size);
  const names = metadata.subarray(1 + (numberAt(0) + 2) * size);
  const nameOf = (id: number): string =>
    utf8.decode(names.subarray(numberAt(id + 1), numberAt(id + 2)));
  return joined(shredded, nameOf) ?? null;
}

/** Undefined for a field that the object doesn't have. */
function joined(shredded: Shredded | null, nameOf: (id: number) => string): unknown {
  const { value, typed_value: typed } = shredded ?? {};
  const rest = value ? decoded(value, nameOf, 1) : undefined;
  if (typed == null) return rest;
  if (Array.isArray(typed)) return typed.map((item: Shredded) => joined(item, nameOf) ?? null);
  if (Object.getPrototypeOf(typed) !== Object.prototype) return typed;
  const fields = Object.entries(typed as Record<string, Shredded>)
    .map(([name, field]) => [name, joined(field, nameOf)] as const)
    .filter(([, field]) => field !== undefined);
  return { ...(rest as object), ...Object.fromEntries(fields) };
}

function decoded(bytes: Buffer, nameOf: (id: number) => string, depth: number): unknown {
  const [kind, head] = [bytes.readUInt8() & 3, bytes.readUInt8() >> 2];
  if (kind === SHORT_TEXT) return utf8.decode(bytes.subarray(1, 1 + head));
  if (kind === PRIMITIVE) {
    if (!PRIMITIVES[head]) throw new Error(`a VARIANT has the unknown type ${head}`);
    return PRIMITIVES[head](bytes.subarray(1));
  }
  if (depth > DEEPEST_NESTING) throw tooDeep('VARIANT');
  // A count, the ids of an object's names, where each value starts, and the values.
  const countSize = head & (kind === OBJECT ? 16 : 4) ? 4 : 1;
  const idSize = kind === OBJECT ? ((head >> 2) & 3) + 1 : 0;
  const [count, offsetSize] = [bytes.readUIntLE(1, countSize), (head & 3) + 1];
  const offsets = 1 + countSize + count * idSize;
  const values = offsets + (count + 1) * offsetSize;
  if (values > bytes.length) throw new Error('a VARIANT is cut off');
  const items = Array.from({ length: count }, (_, at) => {
    const start = values + bytes.readUIntLE(offsets + at * offsetSize, offsetSize);
    return decoded(bytes.subarray(start), nameOf, depth + 1);
  });
  if (kind !== OBJECT) return items;
  const idAt = (at: number): number => bytes.readUIntLE(1 + countSize + at * idSize, idSize);
  return Object.fromEntries(items.map((item, at) => [nameOf(idAt(at)), item]));
}
