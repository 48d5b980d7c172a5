import type { VNode } from 'preact';
import { t } from '../../words';
import { percent } from '../../words/format';
import { findingSentence } from '../../words/sentence';
import { linkToRowsOf, showChanges } from './changes';
import { Decisions } from './decisions';
import type { WholeFinding, WholeRun } from './query';

/** What the audit found, in words, each beside what is usual. */
export function Findings({ run }: { run: WholeRun }): VNode {
  const holding = run.findings.filter(({ holds }) => holds !== 'NOTHING');
  // Advice to approve is only of use while there is something to approve.
  const isSettled = (finding: WholeFinding): boolean =>
    !run.waiting && run.job.table?.kind !== 'WATCHED' && (finding.holds !== 'NOTHING' || run.force);
  return (
    <ul class="card findings" aria-label={t.review.findings} tabIndex={-1}>
      {run.findings.map((finding) => {
        const href = linkToRowsOf(run, finding);
        const isOneOfSeveral = run.waiting && finding.holds === 'ROWS' && holding.length > 1;
        return (
          <li key={finding.id}>
            <div class="prose">
              <h2>{findingSentence(finding)}</h2>
              <p class="message faint">{isSettled(finding) ? finding.evidence : finding.message}</p>
              {href && (
                <div class="buttons">
                  <a href={href} onClick={showChanges}>
                    {t.review.showRows}
                  </a>
                  {isOneOfSeveral && <Decisions run={run} finding={finding} />}
                </div>
              )}
            </div>
            <Shares finding={finding} />
          </li>
        );
      })}
    </ul>
  );
}

const [WIDTH, HEIGHT, TOP, BASE] = [240, 92, 18, 74];
const [MOST_EARLIER, WIDEST_STEP] = [20, 24];

/** The share of rows concerned in the last releases, and in this one on the right. */
function Shares({ finding: { share, earlierShares } }: { finding: WholeFinding }): VNode | null {
  const earlier = earlierShares.slice(-MOST_EARLIER);
  if (earlier.length === 0) return null;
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
