import type { RowFilter, Sample, SampledChild, SampledColumn } from '../../protocol/inspection';
import { printable } from '../../support/printable';
import { sqlNameOf } from '../../support/sql-name';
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
  return `import { ${[reader, 'defineJob', 'table'].sort().join(', ')} } from 'freshet';

export default defineJob({
  schedule: ${literal(schedule)},
${sourceComments(options)}  source: ${reader}(${literal(location)}${given === '{}' ? '' : `, ${given}`}),
${transformText(sample)}  target: table(${literal(table)}, {
    // ${keyInWords(sample)}
    key: ${literal(key.length > 1 ? key : (key[0] ?? false))},
${timeColumnText(sample)}    // A mirror deletes the rows that leave the source. 'upsert' keeps them.
    mode: 'mirror',
    columns: {
${columnLines(columns, '      ')}
    },
${childrenText(table, sample)}  }),
});
`;
}

function timeColumnText({ timeColumn }: Sample): string {
  if (!timeColumn) return '';
  return `    // The date of a regular series. Its newest value says how old the data is.\n    timeColumn: ${literal(timeColumn)},\n`;
}

function columnLines(columns: SampledColumn[], indent: string): string {
  const lines = columns.map(({ name, options: { from, ...rest }, note }) => {
    const column = literal({ from: from === name ? undefined : from, ...rest });
    return `${indent}${property(name)}: ${column},${note ? ` // text: ${note}` : ''}`;
  });
  return lines.join('\n');
}

/** The name of each of the sample's child tables. */
export function childTableNames(table: string, { children }: Sample): string[] {
  const taken = new Set([table]);
  return children.map(({ name }) => unusedName(`${table}_${name}`, taken));
}

function unusedName(wanted: string, taken: Set<string>): string {
  let name = sqlNameOf(wanted);
  for (let number = 2; taken.has(name); number++) name = `${sqlNameOf(wanted)}_${number}`;
  taken.add(name);
  return name;
}

function childrenText(table: string, sample: Sample): string {
  const names = childTableNames(table, sample);
  const tables = sample.children.map((child, at) => {
    const { list, key, columns } = child;
    const taken = new Set(columns.map(({ name }) => name));
    const parentKey = sample.key.map((name) => [unusedName(`${table}_${name}`, taken), name]);
    return `      ${property(list)}: table(${literal(names[at])}, {
        parentKey: ${literal(Object.fromEntries(parentKey))},
        // ${childKeyInWords(child)}
        key: ${literal(key.length === 1 ? key[0] : key)},
        columns: {
${columnLines(columns, '          ')}
        },
      }),
`;
  });
  return tables.length > 0 ? `    children: {\n${tables.join('')}    },\n` : '';
}

export const childKeyInWords = ({ items }: SampledChild): string =>
  `Unique within each list, in a sample of ${counted(items, 'item')}.`;

const OPTION_COMMENTS = {
  header: 'The file has no header of its own, so `header` names its columns.',
  headerRows: "The header has several lines, and `headerRows` joins each column's names in them.",
  labels: '`labels` leaves out the labels or units under the header.',
  until: '`until` leaves out what stands under the table: totals, notes or a second table.',
};

function sourceComments(options: JobPlan['options']): string {
  const comments = Object.entries(OPTION_COMMENTS).filter(([name]) => options[name]);
  return comments.map(([, comment]) => `  // ${comment}\n`).join('');
}

function transformText({ wrapper, filters, children }: Sample): string {
  const leftOut = children.filter(({ mayBeLeftOut }) => mayBeLeftOut);
  const empty = leftOut.map(({ list }) => `${property(list)}: [], `).join('');
  const why = empty && '  // The source leaves out a list that is empty.\n';
  if (wrapper)
    return `${why}  transform: ({ ${wrapper}, ...rest }) => ({ ${empty}...rest, ...${wrapper} }),\n`;
  if (empty) return `${why}  transform: (row) => ({ ${empty}...row }),\n`;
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

export function keyInWords({ rows, whole, duplicates, key }: Sample): string {
  const sample = `${whole ? 'all' : 'the first'} ${counted(rows, 'row')}`;
  if (key.length === 0)
    return `No columns tell ${sample} apart, so every row is kept, equal ones too.`;
  return duplicates === 0
    ? `Unique in ${sample}.`
    : `Of ${sample}, ${duplicates.toLocaleString('en-US')} repeat an earlier row's key. Equal rows are kept once, and different ones are rejected.`;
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
  // Written plainly, this one would set the object's prototype.
  if (name === '__proto__') return "['__proto__']";
  return /^[a-z_가-힣][\w가-힣]*$/i.test(name) ? name : literal(name);
}
