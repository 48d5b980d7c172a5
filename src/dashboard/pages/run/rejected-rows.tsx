import type { VNode } from 'preact';
import { csvOf, saveFile } from '../../lib/save';
import { Panel, Scroller } from '../../parts/panel';
import { Value } from '../../parts/value';
import { t } from '../../words';
import { number } from '../../words/format';
import type { WholeRun } from './query';

const FIELDS = ['location', 'column', 'value', 'reason'] as const;

/** Each row that was kept, with its own reason. If some were not, the counts by cause come first. */
export function RejectedRows({ run }: { run: WholeRun }): VNode {
  const { rejectedRows: rows, rejectionCauses: causes, counts } = run;
  const isSample = rows.length < counts.rejected;
  function download(): void {
    const lines = rows.map((row) => FIELDS.map((field) => row[field]));
    saveFile(`rejected-${run.id}.csv`, csvOf([[...FIELDS], ...lines]));
  }
  const aside = (
    <div class="buttons">
      {isSample && (
        <span class="faint small">
          {t.rejected.sample(number(rows.length), number(counts.rejected))}
        </span>
      )}
      <button class="slim" onClick={download}>
        {t.rejected.download}
      </button>
    </div>
  );
  return (
    <Panel title={t.rejected.title} aside={aside}>
      {isSample && (
        <ul class="causes">
          {causes.map(({ column, reason, count }) => (
            <li>
              <span class="figure warn">{number(count)}</span>
              <div class="prose">
                {column !== null && <span class="strong">{column}: </span>}
                {count > 1 ? t.rejected.like(reason) : reason}
              </div>
            </li>
          ))}
        </ul>
      )}
      <Scroller label={t.rejected.title}>
        <table class="rejected">
          <thead>
            <tr>
              {FIELDS.map((field) => (
                <th key={field}>{t.rejected.fields[field]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ location, column, value, reason }) => (
              <tr>
                <td class="faint">{location}</td>
                <td class="strong">{column}</td>
                <td>{value !== null && <Value of={value} />}</td>
                <td class="prose wide">{reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}
