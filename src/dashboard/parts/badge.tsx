import type { VNode } from 'preact';
import { shownState, troubleFirst } from '../data/standing';
import type { Freshness } from '../data/types';
import { t } from '../words';
import { Icon, LOOKS, type Look } from './icon';

/** A job's state, a run's status or an alert's kind, by shape, colour and name. */
export function Badge({ of }: { of: keyof typeof LOOKS }): VNode {
  return (
    <span class={`badge ${LOOKS[of][1]}`}>
      <Icon look={LOOKS[of]} />
      {t.status[of]}
    </span>
  );
}

/** The look of the job that stands worst. There must be one. */
export const lookOfAll = (all: Freshness[]): Look => LOOKS[shownState(troubleFirst(all)[0]!)];
