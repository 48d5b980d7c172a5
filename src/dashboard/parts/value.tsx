import type { VNode } from 'preact';
import { cellText } from '../lib/cells';

// What a browser would hide or obey: spaces at either end or in a row, and control characters.
const UNSEEN = /(^ +| +$| {2,}|[^\P{C}\n\u200d]|[^\P{Z} ])/u;

function reveal(unseen: string): string {
  if (unseen.startsWith(' ')) return unseen;
  return `U+${unseen.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

interface Props {
  of: unknown;
  /** The stretch of a long text to show. */
  from?: number;
  longest?: number;
}

/** A value of a row, such that two values that differ never look alike. */
export function Value({ of: value, from = 0, longest = Infinity }: Props): VNode {
  if (value == null || value === '')
    return <span class="nothing">{value === '' ? '""' : 'null'}</span>;
  const text = cellText(value);
  // A cut must not leave half of a character behind.
  const stretch = text.slice(from, from + longest).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return (
    <bdi class="value">
      {from > 0 && '…'}
      {stretch
        .split(UNSEEN)
        .map((part, index) => (index % 2 ? <span class="unseen">{reveal(part)}</span> : part))}
      {text.length > from + longest && '…'}
    </bdi>
  );
}
