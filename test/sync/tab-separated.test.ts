import fc from 'fast-check';
import type { Destination } from '../../src/data/stores/dialect';
import { tabSeparated } from '../../src/data/stores/server/tab-separated';

const plainField = (value: unknown) =>
  value === null
    ? '\\N'
    : String(value)
        .replaceAll('\\', '\\\\')
        .replaceAll('\t', '\\t')
        .replaceAll('\n', '\\n')
        .replaceAll('\r', '\\r');

test('rows are written for COPY just as escaping and joining them would, in whole rows', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aN \\\t\n\r\x01\x7fé서😀'), maxLength: 80 });
  const long = text.map((start) => start.repeat(3000));
  const value = fc.oneof(
    { weight: 20, arbitrary: text },
    ...[long, fc.constant(null), fc.double({ noNaN: true }), fc.bigInt()],
  );
  const rows = fc.array(fc.array(value, { minLength: 1, maxLength: 4 }));
  fc.assert(
    fc.property(rows, text, (rows, constant) => {
      const into = { constants: [{ value: constant }], firstNumber: 9 } as unknown as Destination;
      const pieces = [...tabSeparated(into, rows)].map(String);
      const lines = rows.map(
        (row, at) => `${[...row, constant, 9 + at].map(plainField).join('\t')}\n`,
      );
      expect(pieces.join('')).toBe(lines.join(''));
      expect(pieces.filter((piece) => !piece.endsWith('\n'))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
