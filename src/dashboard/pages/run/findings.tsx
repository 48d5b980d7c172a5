import type { VNode } from 'preact';
import { linkWith } from '../../lib/address';
import { t } from '../../words';
import { percent } from '../../words/format';
import { findingSentence } from '../../words/sentence';
import { filterOn, hasChanges } from './changes';
import type { WholeFinding, WholeRun } from './query';

/** What the audit found, in words, each beside what is usual. */
export function Findings({ run }: { run: WholeRun }): VNode {
  return (
    <ul class="card findings" aria-label={t.review.findings}>
      {run.findings.map((finding) => (
        <li>
          <div class="prose">
            <h2>{findingSentence(finding)}</h2>
            <p class="message faint">{finding.message}</p>
            {hasChanges(run) && (
              <a href={linkWith({ ...filterOn(finding), after: undefined })}>{t.review.showRows}</a>
            )}
          </div>
          <Shares finding={finding} />
        </li>
      ))}
    </ul>
  );
}

const [WIDTH, HEIGHT, TOP, BASE] = [240, 92, 18, 74];
const [MOST_EARLIER, WIDEST_STEP] = [20, 24];

/** The share of rows concerned in the last releases, and in this one on the right. */
function Shares({ finding: { share, earlierShares } }: { finding: WholeFinding }): VNode {
  const earlier = earlierShares.slice(-MOST_EARLIER);
  if (earlier.length === 0) return <p class="shares faint small">{t.review.noEarlier}</p>;
  const shares = [...earlier, share];
  const usual = Math.max(...earlier);
  const step = Math.min(WIDTH / (shares.length + 1), WIDEST_STEP);
  const heightOf = (value: number): number =>
    Math.max((value / (Math.max(usual, share) || 1)) * (BASE - TOP), 2);
  const summary = t.review.usual(earlier.length, percent(usual));
  return (
    <div class="shares plot">
      <svg
        width={WIDTH}
        height={HEIGHT}
        role="img"
        aria-label={`${summary}; ${t.review.thisOne} ${percent(share)}`}
      >
        <path class="rule" d={`M0,${BASE + 0.5}H${WIDTH}`} />
        {shares.map((value, index) => (
          <rect
            class={index === earlier.length ? 'this' : ''}
            x={WIDTH - (shares.length - index) * step + 3}
            y={BASE - heightOf(value)}
            width={step - 3}
            height={heightOf(value)}
            rx={1.5}
          >
            <title>{percent(value)}</title>
          </rect>
        ))}
        <text class="this" x={WIDTH} y={BASE - heightOf(share) - 5} text-anchor="end">
          {t.review.thisOne} {percent(share)}
        </text>
        <text y={HEIGHT - 3}>{summary}</text>
      </svg>
    </div>
  );
}
