import fc from 'fast-check';
import { shortNumber } from '../../src/data/columns/numeral';

test('a short number has the very value that Number gives, and other text has none', () => {
  const anyText = fc.string({ unit: fc.constantFrom(...'0123456789.-/:e '), maxLength: 6 });
  const numeral = fc.stringMatching(/^-?\d{1,12}(\.\d{1,12})?$/);
  fc.assert(
    fc.property(fc.oneof(anyText, numeral), fc.boolean(), (text, takesPoint) => {
      const shape = takesPoint ? /^-?\d+(\.\d+)?$/ : /^-?\d+$/;
      const isShort = shape.test(text) && text.replace('-', '').length <= 15;
      expect(shortNumber(text, takesPoint)).toBe(isShort ? Number(text) || 0 : undefined);
    }),
    {
      seed: 1,
      numRuns: 3000,
      examples: [
        ['-0.0', true],
        ['-', true],
        ['1.', true],
        ['', false],
      ],
    },
  );
});
