const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

/** A number's one spelling: `-1.50e2` is `-150`. Undefined for what is no number. */
export function plainDecimal(text: string): string | undefined {
  const parts = DECIMAL.exec(text);
  if (!parts) return undefined;
  const [, sign, whole = '', fraction = '', exponent = '0'] = parts;
  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(-point, 0)) + (whole + fraction).padEnd(point, '0');
  const before = digits.slice(0, Math.max(point, 0)).replace(/^0+/, '') || '0';
  const after = withoutTrailing('0', digits.slice(Math.max(point, 0)));
  const plain = after === '' ? before : `${before}.${after}`;
  return sign === '-' && plain !== '0' ? `-${plain}` : plain;
}

export function withoutTrailing(character: string, text: string): string {
  let end = text.length;
  while (text[end - 1] === character) end--;
  return text.slice(0, end);
}

/** Many programs print the double 19.99 in 17 digits, as 19.989999999999998. Gives 19.99 for that. */
export function meantBy(plain: string): string | undefined {
  const number = Number(plain);
  if (!Number.isFinite(number) || Number(number.toPrecision(15)) !== number) return undefined;
  return plainDecimal(number.toPrecision(17)) === plain ? plainDecimal(String(number)) : undefined;
}
