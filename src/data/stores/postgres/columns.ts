import type { ColumnType } from '../../../job/targets/column';
import { decimalColumn, type Capacity, type ServerColumn } from '../server/columns';

/** A column as the catalog has it, with a domain taken for its base type. */
export interface CatalogColumn extends Pick<
  ServerColumn,
  'name' | 'notNull' | 'generated' | 'loose'
> {
  type: string;
  /** The type of its elements, if it is an array. */
  element: string | null;
  /** `atttypmod`, which is -1 where no length or scale was given. */
  modifier: number;
  typeName: string;
  baseType: string;
  collation: string | null;
}

// A modifier counts the four bytes of a value's header too.
const HEADER = 4;

export function columnOf(column: CatalogColumn): ServerColumn {
  const { name, typeName, baseType, collation, notNull, generated, loose } = column;
  const [type, capacity] = capacityOf(column);
  // Some types have no `=`. And a copy in a type of the application's would keep it from dropping that.
  const copiedAsText = capacity.kind === 'other' || ['json', 'citext'].includes(column.type);
  const ownType = collation ? `${typeName} COLLATE ${collation}` : typeName;
  const copyType = copiedAsText ? 'text' : ownType;
  const traits = { notNull, generated, loose, defaultSql: 'DEFAULT' };
  return { name, type, capacity, typeName, baseType, copyType, copiedAsText, ...traits };
}

function capacityOf({ type, element, modifier }: CatalogColumn): [ColumnType, Capacity] {
  const given = modifier >= 0;
  switch (type) {
    case 'text':
    case 'citext':
    case 'varchar':
    case 'bpchar': {
      const length = given ? modifier - HEADER : undefined;
      return ['text', { kind: 'text', length, padded: type === 'bpchar', refusesNul: true }];
    }
    case 'int2':
    case 'int4':
    case 'int8': {
      const half = 2n ** (BigInt(type.slice(3)) * 8n - 1n);
      return ['integer', { kind: 'integer', least: -half, greatest: half - 1n }];
    }
    case 'numeric': {
      // The scale is the lowest eleven bits, with a sign.
      const scale = given ? ((modifier - HEADER) << 21) >> 21 : undefined;
      return decimalColumn((modifier - HEADER) >> 16, scale);
    }
    case 'float4':
      return ['number', { kind: 'float', single: true }];
    case 'float8':
      return ['number', { kind: 'float' }];
    case 'bool':
      return ['boolean', { kind: 'boolean' }];
    case 'date':
      return ['date', { kind: 'date' }];
    case 'timestamp':
    case 'timestamptz':
      return ['timestamp', { kind: 'timestamp', scale: given ? modifier : 6 }];
    case 'json':
    case 'jsonb':
      return ['json', { kind: 'json' }];
    case 'bytea':
      return ['bytes', { kind: 'bytes', escaped: true }];
    default:
      return ['text', { kind: 'other', element: element ?? type, isArray: element !== null }];
  }
}
