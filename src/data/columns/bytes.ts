import { InvalidValue } from './value';

const HEX_PREFIX = /^(?:\\x|0x)/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const NOT_BYTES = new InvalidValue(
  "Not bytes or their hex. Decode it in `transform`, as with Buffer.from(text, 'base64'), or declare the column as 'text'.",
);

/** Takes a Buffer or a Uint8Array, hex with or without `0x` or `\x`, and a UUID. */
export function readBytes(value: unknown): string | InvalidValue {
  if (ArrayBuffer.isView(value)) {
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('hex');
  }
  if (typeof value !== 'string') return NOT_BYTES;
  const hex = UUID.test(value) ? value.replaceAll('-', '') : value.replace(HEX_PREFIX, '');
  return hex.length % 2 === 0 && !/[^\da-f]/i.test(hex) ? hex.toLowerCase() : NOT_BYTES;
}
