import type { ColumnType } from '../../../job/targets/column';
import type { StoredValue } from '../../columns/value';
import { decimalColumn, type Capacity, type ServerColumn } from '../server/columns';

/** Marks the text that holds a `json` column. MySQL's own JSON would round long numbers. */
export const JSON_COMMENT = 'JSON, by Freshet';

export const CATALOG_COLUMNS = `COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, COLLATION_NAME,
  CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE, DATETIME_PRECISION, COLUMN_COMMENT,
  IS_NULLABLE, EXTRA`;

const INTEGER_BITS = new Map(
  Object.entries({ tinyint: 8n, smallint: 16n, mediumint: 24n, int: 32n, bigint: 64n }),
);

interface Measures {
  length?: number;
  precision?: number;
  scale?: number;
  inUtf8: boolean;
}

export function columnOf(row: StoredValue[]): ServerColumn {
  const [name, baseType, typeName] = row.map(String) as [string, string, string];
  const [, , , collation, ...rest] = row;
  const [length, precision, scale, timeScale] = rest.map((cell) =>
    cell === null ? undefined : Number(cell),
  );
  const [type, capacity] = capacityOf(baseType, typeName, {
    length,
    precision,
    scale: scale ?? timeScale,
    inUtf8: String(collation).startsWith('utf8'),
  });
  return {
    name,
    type: String(rest[4]) === JSON_COMMENT ? 'json' : type,
    capacity,
    // Without NULL, an older server gives a TIMESTAMP the time of day in place of a null.
    copyType: collation
      ? `${typeName} COLLATE ${collation}`
      : baseType === 'timestamp'
        ? `${typeName} NULL`
        : typeName,
    notNull: rest[5] === 'NO' && !/auto_increment/i.test(String(rest[6])),
    generated: /(STORED|VIRTUAL) GENERATED/i.test(String(rest[6])),
    loose: collation != null && !/^utf8mb4_(0900|nopad)_bin$/.test(String(collation)),
    defaultSql: 'DEFAULT',
    printsShort: baseType === 'float' && scale === undefined,
    typeName,
    baseType,
  };
}

function capacityOf(
  type: string,
  typeName: string,
  { length, precision = 1, scale, inUtf8 }: Measures,
): [ColumnType, Capacity] {
  const bits = type === 'bit' ? BigInt(precision) : INTEGER_BITS.get(type);
  if (typeName === 'bit(1)') return ['boolean', { kind: 'boolean' }];
  if (bits !== undefined) {
    const least = type === 'bit' || typeName.includes('unsigned') ? 0n : -(2n ** (bits - 1n));
    const capacity = { kind: 'integer', least, greatest: least + 2n ** bits - 1n } as const;
    return [typeName === 'tinyint(1)' ? 'boolean' : 'integer', capacity];
  }
  switch (type) {
    case 'year':
      return ['integer', { kind: 'integer', least: 1901n, greatest: 2155n }];
    case 'decimal':
      return decimalColumn(precision, scale);
    case 'float':
      return ['number', { kind: 'float', scale, single: true }];
    case 'double':
      return ['number', { kind: 'float', scale }];
    case 'date':
      return ['date', { kind: 'date' }];
    case 'datetime':
    case 'timestamp':
      return ['timestamp', { kind: 'timestamp', scale: scale ?? 0 }];
    case 'time':
      return ['text', { kind: 'time', scale: scale ?? 0 }];
    case 'json':
      return ['json', { kind: 'json', roundsNumbers: true }];
    case 'enum':
      // It would take `A` for `a`, and `2` for its second value.
      return ['text', { kind: 'text', choices: choicesOf(typeName) }];
    case 'set':
      return ['text', { kind: 'set', choices: choicesOf(typeName) }];
    case 'uuid':
      return ['text', { kind: 'uuid' }];
    default: {
      if (/binary|blob/.test(type))
        return ['bytes', { kind: 'bytes', length, fixed: type === 'binary' }];
      // A TEXT's length is in bytes, and spaces past it are cut without an error.
      const bytes = type.endsWith('text') && inUtf8 ? length : undefined;
      return ['text', { kind: 'text', length, bytes, padded: type === 'char' }];
    }
  }
}

function choicesOf(typeName: string): string[] {
  const quoted = typeName.match(/'(?:[^']|'')*'/g) ?? [];
  return quoted.map((text) => text.slice(1, -1).replace(/''|\\\\/g, (pair) => pair[0]!));
}
