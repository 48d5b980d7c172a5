import type { ComponentChildren, VNode } from 'preact';
import type { Change, Page, Row, Table } from '../data/types';
import { useQuery } from '../data/use-query';
import { link } from '../lib/address';
import { keyText } from '../lib/cells';
import { closeDialog, Modal } from '../parts/dialog';
import { Loaded } from '../parts/loaded';
import { Value } from '../parts/value';
import { t } from '../words';
import { ChangedValues, OpMark } from './changed-value';
import { filtersFor } from './filter';
import { RowHistory } from './row-history';

const ROW = `query ($job: String, $table: String, $key: JSON) {
  rows(job: $job, table: $table, where: $key, includeMissing: true, first: 1) { nodes } }`;

interface ButtonProps {
  rowKey: Row;
  open: () => void;
  children: ComponentChildren;
}

export function RowButton({ rowKey, open, children }: ButtonProps): VNode {
  return (
    <button
      class="link"
      aria-haspopup="dialog"
      aria-label={t.rows.open(keyText(rowKey))}
      onClick={open}
    >
      {children}
    </button>
  );
}

interface Props {
  job: string;
  table: Table;
  rowKey: Row;
  /** What the run on show did to it, or would do. */
  change?: Change;
  onClose: () => void;
}

/** One row as the table has it now, with every value whole, and how it came to be so. */
export function RowDialog({ job, table, rowKey, change, onClose }: Props): VNode {
  const answer = useQuery<{ rows: Page<Row> }>(ROW, { job, table: table.name, key: rowKey });
  return (
    <Modal wide onClose={onClose}>
      <div
        class="form"
        onClick={(event) => event.target instanceof HTMLAnchorElement && closeDialog(event)}
      >
        <div class="toolbar">
          <h2 id="dialog-title">
            <Value of={keyText(rowKey)} />
          </h2>
          <button onClick={closeDialog}>{t.controls.close}</button>
        </div>
        {change && (
          <>
            <h3>
              {t.review.thisOne} <OpMark op={change.op} />
            </h3>
            <ChangedValues change={change} />
          </>
        )}
        <h3>{t.rows.now}</h3>
        <Loaded answer={answer}>
          {({
            rows: {
              nodes: [row],
            },
          }) =>
            row ? (
              <Values job={job} table={table.name} row={row} />
            ) : (
              <p class="notice">{t.rows.gone}</p>
            )
          }
        </Loaded>
        {table.kind === 'TABLE' && <RowHistory job={job} table={table} rowKey={rowKey} />}
      </div>
    </Modal>
  );
}

function Values({ job, table, row }: { job: string; table: string; row: Row }): VNode {
  return (
    <dl class="values">
      {Object.entries(row).map(([column, value]) => (
        <div key={column}>
          <dt class="faint">
            <Value of={column} />
          </dt>
          <dd>
            <Value of={value} />
          </dd>
          <dd class="small">
            <a
              href={link('jobs', job, {
                tab: 'rows',
                table,
                ...filtersFor([[column, 'eq', value]]),
              })}
              aria-label={t.rows.alikeIn(column)}
            >
              {t.rows.alike}
            </a>
          </dd>
        </div>
      ))}
    </dl>
  );
}
