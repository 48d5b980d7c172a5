import type { ColumnType } from '../../../job/targets/column';
import { counted, listed } from '../../../support/words';
import { withoutTrailing } from '../../columns/decimal';
import { InvalidValue } from '../../columns/value';
import type { Fitter, Of } from './columns';

const NUL = new InvalidValue("PostgreSQL can't store the character NUL. Remove it in `transform`.");
const BAD_ESCAPE = new InvalidValue(
  "PostgreSQL takes a backslash in a bytea as an escape. Give a Buffer, and use type 'bytes'.",
);

const tooLong = (length: number, unit: string): InvalidValue =>
  new InvalidValue(`Longer than the ${counted(length, unit)} that the column holds.`);

export function textFitter({ length, bytes, padded, refusesNul, choices }: Of<'text'>): Fitter {
  return (value) => {
    const text = padded ? withoutTrailing(' ', String(value)) : String(value);
    if (refusesNul && text.includes('\0')) return NUL;
    if (length !== undefined && text.length > length && [...text].length > length) {
      return tooLong(length, 'character');
    }
    if (bytes !== undefined && text.length * 3 > bytes && Buffer.byteLength(text) > bytes) {
      return tooLong(bytes, 'byte');
    }
    if (choices && !choices.includes(text))
      return new InvalidValue(`Not one of ${listed(choices)}.`);
    return text;
  };
}

/** Gives hex. A value of any other type than `bytes` is stored as the bytes of its text. */
export function bytesFitter(
  { length, fixed, escaped }: Of<'bytes'>,
  declared?: ColumnType,
): Fitter {
  const hexOf = (text: string): string | InvalidValue => {
    if (declared === 'bytes') return text;
    return escaped && text.includes('\\') ? unescaped(text) : Buffer.from(text).toString('hex');
  };
  return (value) => {
    const hex = hexOf(String(value));
    if (hex instanceof InvalidValue || length === undefined) return hex;
    if (hex.length > 2 * length) return tooLong(length, 'byte');
    if (!fixed || hex.length === 2 * length) return hex;
    if (declared !== 'bytes') return hex.padEnd(2 * length, '0');
    return new InvalidValue(`Shorter than ${counted(length, 'byte')}, so the column would pad it.`);
  };
}

/** Reads PostgreSQL's two spellings of a bytea: `\x6162`, and `a\142` with `\\` for a backslash. */
function unescaped(text: string): string | InvalidValue {
  if (text.startsWith('\\x')) {
    const hex = text.slice(2).replace(/\s/g, '').toLowerCase();
    return hex.length % 2 === 0 && !/[^\da-f]/.test(hex) ? hex : BAD_ESCAPE;
  }
  let hex = '';
  for (const [piece] of text.matchAll(/\\\\|\\[0-3][0-7]{2}|[^\\]+|\\/g)) {
    if (piece === '\\') return BAD_ESCAPE;
    if (piece === '\\\\') hex += '5c';
    else if (piece[0] === '\\') hex += parseInt(piece.slice(1), 8).toString(16).padStart(2, '0');
    else hex += Buffer.from(piece).toString('hex');
  }
  return hex;
}

/** MySQL's SET, whose members have the column's order. It would take `A` for `a`, and `3` for two. */
export function setFitter({ choices }: Of<'set'>): Fitter {
  const unknown = new InvalidValue(`Not some of ${listed(choices)}, with commas between them.`);
  return (value) => {
    const members = String(value).split(',');
    if (!members.every((member) => choices.includes(member))) return unknown;
    return choices.filter((choice) => members.includes(choice)).join();
  };
}

export function uuidFitter(notAUuid: InvalidValue): Fitter {
  return (value) => {
    const hex = String(value).replaceAll('-', '').toLowerCase();
    if (!/^[\da-f]{32}$/.test(hex)) return notAUuid;
    return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  };
}
