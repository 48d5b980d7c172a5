import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { linkWith, useAddress } from '../../lib/address';
import { Value } from '../../parts/value';
import {
  conditionsIn,
  filtersFor,
  takesValue,
  TESTS,
  type Condition,
  type Test,
} from '../../rows/filter';
import { t } from '../../words';

export interface Column {
  name: string;
  type: string;
}

const ONLY_FOR_TEXT: Test[] = ['contains', 'startsWith'];
const FOR_JSON: Test[] = ['eq', 'isNull', 'notNull'];
const LONGEST_VALUE = 40;

function testsFor(type: string | undefined): readonly Test[] {
  if (type === 'JSON') return FOR_JSON;
  return type === 'TEXT' ? TESTS : TESTS.filter((test) => !ONLY_FOR_TEXT.includes(test));
}

/** Adds a condition to those in the address, and lists them. It replaces one of the same column and test. */
export function RowFilter({ columns }: { columns: Column[] }): VNode {
  const conditions = conditionsIn(useAddress().filters);
  const [choice, choose] = useState<{ name?: string; test?: string }>({});
  const column = columns.find(({ name }) => name === choice.name) ?? columns[0];
  const tests = testsFor(column?.type);
  const test = tests.find((known) => known === choice.test) ?? 'eq';
  const href = (kept: Condition[]): string => linkWith(filtersFor(kept));
  function add(form: FormData): void {
    if (!column) return;
    const others = conditions.filter((one) => one[0] !== column.name || one[1] !== test);
    location.assign(href([...others, [column.name, test, form.get('value')]]));
  }
  return (
    <form
      class="buttons"
      onSubmit={(event) => {
        event.preventDefault();
        add(new FormData(event.currentTarget));
      }}
    >
      <select
        class="narrow"
        aria-label={t.rows.column}
        value={column?.name}
        onChange={(event) => choose({ ...choice, name: event.currentTarget.value })}
      >
        {columns.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label={t.rows.test}
        value={test}
        onChange={(event) => choose({ ...choice, test: event.currentTarget.value })}
      >
        {tests.map((name) => (
          <option key={name} value={name}>
            {t.rows.tests[name]}
          </option>
        ))}
      </select>
      {takesValue(test) && (
        <input name="value" size={14} aria-label={t.rows.value} placeholder={t.rows.value} />
      )}
      <button>{t.filter.apply}</button>
      <span class="chips conditions">
        {conditions.map((condition) => {
          const [name, test, value] = condition;
          return (
            <a href={href(conditions.filter((one) => one !== condition))} title={t.rows.remove}>
              <Value of={name} longest={LONGEST_VALUE} />{' '}
              <span class="faint">{t.rows.tests[test]}</span>{' '}
              {takesValue(test) && <Value of={value} longest={LONGEST_VALUE} />}
              <span class="faint" role="img" aria-label={t.rows.remove}>
                ×
              </span>
            </a>
          );
        })}
      </span>
    </form>
  );
}
