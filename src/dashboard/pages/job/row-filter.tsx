import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { linkWith, useAddress, type Address } from '../../lib/address';
import { Problem } from '../../parts/loaded';
import { filterFor, readJson } from '../../rows/filter';
import { t } from '../../words';

const TESTS = ['text', 'json', 'null'] as const;
type Test = (typeof TESTS)[number];

export function RowFilter({ columns }: { columns: string[] }): VNode {
  const { column, value, json } = useAddress().filters;
  const filters = { column, value, json };
  return <FilterForm key={JSON.stringify(filters)} columns={columns} filters={filters} />;
}

interface Props {
  columns: string[];
  filters: Address['filters'];
}

function FilterForm({ columns, filters: { column, value, json } }: Props): VNode {
  const [test, setTest] = useState<Test>(json === 'null' ? 'null' : json ? 'json' : 'text');
  const [problem, setProblem] = useState<string>();
  function apply(form: FormData): void {
    const text = form.get('value') as string;
    const wanted = test === 'text' ? text : test === 'json' ? readJson(text) : null;
    if (wanted === undefined) return setProblem(t.rows.notJson);
    location.assign(linkWith(filterFor(form.get('column') as string, wanted)));
  }
  return (
    <form
      class="buttons"
      onSubmit={(event) => {
        event.preventDefault();
        apply(new FormData(event.currentTarget));
      }}
    >
      <select name="column" class="narrow" aria-label={t.rows.column}>
        {[...new Set([column ?? [], columns].flat())].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label={t.rows.test}
        value={test}
        onChange={(event) => setTest(event.currentTarget.value as Test)}
      >
        {TESTS.map((name) => (
          <option key={name} value={name}>
            {t.rows.tests[name]}
          </option>
        ))}
      </select>
      {test !== 'null' && (
        <input
          name="value"
          aria-label={t.rows.value}
          placeholder={t.rows.value}
          defaultValue={json === 'null' ? '' : (json ?? value)}
        />
      )}
      <button>{t.filter.apply}</button>
      {column && <a href={linkWith(filterFor(undefined))}>{t.filter.clear}</a>}
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
