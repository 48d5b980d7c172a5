import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Instant } from '../data/types';
import { MINUTE } from '../lib/time';

/** Times are in UTC in the address, so that a link travels. */
export function instantOf(text: string | undefined): Instant | undefined {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** As a datetime-local field takes it. */
function localTime(instant: Instant): string {
  const time = new Date(instant);
  return new Date(+time - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

interface Props {
  label: string;
  time: Instant | undefined;
  onChange: (time: Instant | undefined) => void;
}

/** A time in the reader's zone. */
export function TimeField({ label, time, onChange }: Props): VNode {
  const field = useRef<HTMLInputElement>(null);
  // Setting the value while someone types would empty the parts that they have filled in.
  useLayoutEffect(() => {
    if (instantOf(field.current!.value) !== time)
      field.current!.value = time ? localTime(time) : '';
  }, [time]);
  return (
    <label class="inline">
      {label}
      <input
        ref={field}
        type="datetime-local"
        max="9999-12-31T23:59"
        onChange={(event) => onChange(instantOf(event.currentTarget.value))}
      />
    </label>
  );
}
