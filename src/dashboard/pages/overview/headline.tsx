import type { VNode } from 'preact';
import { GROUPS, troubleOf, troublesOf } from '../../data/standing';
import type { Freshness } from '../../data/types';
import { lookOfAll } from '../../parts/badge';
import { Icon } from '../../parts/icon';
import { t } from '../../words';

/** The worst that is true of the project, in one line. */
export function Headline({ all }: { all: Freshness[] }): VNode {
  if (all.length === 0) {
    return (
      <div class="card empty">
        <h1>{t.overview.noJobs}</h1>
        <p>
          {t.overview.addOne} <code>freshet add URL</code>
        </p>
      </div>
    );
  }
  const troubled = all.filter(troubleOf).length;
  // One word will do if it is true of all of them.
  const shared = troublesOf(all).find(({ count }) => count === troubled);
  const alarm = shared
    ? t.overview.trouble(troubled, all.length, t.groups[shared.trouble])
    : t.overview.attention(troubled, all.length);
  const calm = all.every(GROUPS.fresh) ? t.overview.allFresh(all.length) : t.overview.noTrouble;
  return (
    <h1 aria-live="polite">
      <Icon look={lookOfAll(all)} />
      {troubled > 0 ? alarm : calm}
    </h1>
  );
}
