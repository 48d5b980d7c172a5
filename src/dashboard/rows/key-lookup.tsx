import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Row, Table } from '../data/types';
import { Dialog } from '../parts/dialog';
import { t } from '../words';

/** Opens a row by its key, which is the only way to one that has been deleted. */
export function KeyLookup({
  table,
  open,
}: {
  table: Table;
  open: (key: Row) => void;
}): VNode | null {
  const [asking, setAsking] = useState(false);
  if (!table.keepsChanges || table.key.length === 0) return null;
  function submit(form: FormData): Promise<void> {
    const values = form.getAll('value');
    open(Object.fromEntries(table.key.map((column, at) => [column, values[at]])));
    return Promise.resolve();
  }
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {t.rows.lookUp}…
      </button>
      {asking && (
        <Dialog
          title={t.rows.lookUp}
          confirm={t.rows.find}
          submit={submit}
          onClose={() => setAsking(false)}
        >
          <p class="faint">{t.rows.aboutLookUp}</p>
          {table.key.map((column) => (
            <label key={column}>
              {column}
              <input name="value" autocomplete="off" required />
            </label>
          ))}
        </Dialog>
      )}
    </>
  );
}
