import type { VNode } from 'preact';
import { useNow } from '../data/clock';
import type { Instant } from '../data/types';
import { SECOND } from '../lib/time';
import { t } from '../words';
import { age, date } from '../words/format';

export function When({ at }: { at: Instant }): VNode {
  return (
    <time dateTime={at} title={date(at, 'full')}>
      {date(at)}
    </time>
  );
}

/** How long ago, or how soon. */
export function FromNow({ at }: { at: Instant }): VNode {
  const passed = useNow() - Date.parse(at);
  const words = passed > 0 ? t.time.ago(age(passed)) : t.time.within(age(-passed));
  return (
    <time dateTime={at} title={date(at, 'full')}>
      {Math.abs(passed) < SECOND ? t.time.now : words}
    </time>
  );
}

/** How soon something is to happen. It may take a moment longer, which is not to say that it has. */
export function Due({ at }: { at: Instant }): VNode {
  return useNow() < Date.parse(at) ? <FromNow at={at} /> : <>{t.time.due}</>;
}
