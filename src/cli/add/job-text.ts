import type { RowFilter, Sample } from '../../protocol/inspection';
import { printable } from '../../support/printable';
import { counted } from '../../support/words';
import { Template } from './secrets';

export interface JobPlan {
  table: string;
  schedule: string;
  location: string | Template;
  options: Record<string, unknown>;
  sample: Sample;
}

/** A job's file. Whatever came from outside stands only in string literals, never in a comment. */
export function jobText({ table, schedule, location, options, sample }: JobPlan): string {
  const { reader, key, columns } = sample;
  const given = literal(options);
  const columnLines = columns.map(({ name, options: { from, ...rest }, note }) => {
    const column = literal({ from: from === name ? undefined : from, ...rest });
    return `      ${property(name)}: ${column},${note ? ` // text: ${note}` : ''}`;
  });
  return `import { ${[reader, 'defineJob', 'table'].sort().join(', ')} } from 'freshet';

export default defineJob({
  schedule: ${literal(schedule)},
${sourceComments(options)}  source: ${reader}(${literal(location)}${given === '{}' ? '' : `, ${given}`}),
${transformText(sample)}  target: table(${literal(table)}, {
    // ${keyInWords(sample)}
    key: ${literal(key.length === 1 ? key[0] : key)},
    // A mirror deletes the rows that leave the source. 'upsert' keeps them.
    mode: 'mirror',
    columns: {
${columnLines.join('\n')}
    },
  }),
});
`;
}

const OPTION_COMMENTS = {
  header: 'The file has no header, so `header` names its columns.',
  labels: '`labels` leaves out the labels or units under the header.',
  until: '`until` leaves out what stands under the table: totals, notes or a second table.',
};

function sourceComments(options: JobPlan['options']): string {
  const comments = Object.entries(OPTION_COMMENTS).filter(([name]) => options[name]);
  return comments.map(([, comment]) => `  // ${comment}\n`).join('');
}

function transformText({ wrapper, filters }: Sample): string {
  if (wrapper) return `  transform: ({ ${wrapper}, ...rest }) => ({ ...rest, ...${wrapper} }),\n`;
  if (filters.length === 0) return '';
  const tests = filters.map((filter) => {
    const cell = `String(row[${literal(filter.column)}]).trim()`;
    const test = filter.labels ? `/${filter.labels}/.test(${cell})` : `${cell} === ''`;
    return `    // Leaves out ${filterInWords(filter)}.\n    if (${test}) return null;\n`;
  });
  return `  transform: (row) => {\n${tests.join('')}    return row;\n  },\n`;
}

export function filterInWords({ labels, rows }: RowFilter): string {
  const what = labels ? 'subtotals' : 'subtotals and headings';
  return `${what} (${counted(rows, 'row')}), known by ${labels ? 'their label' : 'an empty cell'}`;
}

export function keyInWords({ rows, whole, duplicates }: Sample): string {
  const sample = `${whole ? 'all' : 'the first'} ${counted(rows, 'row')}`;
  return duplicates === 0
    ? `Unique in ${sample}.`
    : `Of ${sample}, ${duplicates.toLocaleString('en-US')} repeat an earlier row's key. One row of each key is kept.`;
}

function literal(value: unknown): string {
  if (typeof value === 'string') return `'${escaped(value, /'/g)}'`;
  if (value instanceof Template) return templateLiteral(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${property(name)}: ${literal(member)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

function templateLiteral({ parts }: Template): string {
  if (parts.every((part) => typeof part === 'string')) return literal(parts.join(''));
  const pieces = parts.map((part) =>
    typeof part === 'string' ? escaped(part, /[`$]/g) : `\${process.env.${part.variable}}`,
  );
  return `\`${pieces.join('')}\``;
}

function escaped(text: string, special: RegExp): string {
  const inner = printable(JSON.stringify(text).slice(1, -1));
  return inner.replaceAll('\\"', '"').replace(special, '\\$&');
}

function property(name: string): string {
  return /^[a-z_가-힣][\w가-힣]*$/i.test(name) ? name : literal(name);
}
