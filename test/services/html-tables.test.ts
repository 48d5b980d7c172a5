// Random tables, read by Freshet and laid out by Chromium.
import fc from 'fast-check';
import { markRemover } from '../../src/sync/formats/footnote-marks';
import { tableParser } from '../../src/sync/formats/html/page';
import { openPage } from '../support/browser';
import { httpServer } from '../support/http-server';

const SIZE = 40;
const STYLE = `<style>
  table { border-spacing: 0; table-layout: fixed; width: ${30 * SIZE}px; font-size: 6px }
  td, th { padding: 0 } tr { height: ${SIZE}px } .gone, b.off { display: none }
</style>`;

const mostly = (usual: string, ...others: string[]) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const hiding = mostly('', ' hidden', ' style="color:red; DISPLAY : none"', ' class="a gone"');
const element = (name: fc.Arbitrary<string>, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(name, hiding, fc.boolean(), ...parts).map(([tag, hidden, isClosed, ...rest]) => {
    const content = rest.pop();
    return `<${tag}${hidden}${rest.join('')}>${content}${isClosed ? `</${tag}>` : ''}`;
  });
const some = (item: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(item, { maxLength }).map((items) => items.join(''));

const cell = element(
  mostly('td', 'th'),
  mostly('', ' colspan=2', ' colspan=0'),
  mostly('', ' rowspan=2', ' rowspan=3', ' rowspan=0', ' rowspan="2px"', ' rowspan=-1'),
  mostly(
    '@',
    '@<span hidden>9</span>',
    '<b class=off>9</b>@',
    '<i class=off>@</i>',
    '@<span hidden>9',
    '<div>@</div>9',
    '@<span style="visibility:hidden">9</span>',
  ),
);
const rows = some(element(fc.constant('tr'), some(cell, 4)), 4);
const section = (name: string) => element(fc.constant(name), rows);
const table = fc
  .tuple(
    mostly('', '<caption>Title</caption>'),
    section('thead'),
    section('tfoot'),
    rows,
    some(section('tbody'), 2),
  )
  .map(([caption, ...sections]) => {
    let count = 0;
    const html = `<table>${caption}${'<col>'.repeat(30)}${sections.join('')}</table>`;
    return html.replaceAll('@', () => `c${++count}`);
  });

/** Each row that has cells of its own, with every cell that reaches into it at its column. */
const LAID_OUT = `[...document.querySelectorAll('table')].map((table) => {
  const boxes = (name) => [...table.querySelectorAll(name)]
    .filter((one) => one.getClientRects().length > 0)
    .map((one) => ({ one, box: one.getBoundingClientRect() }));
  const [cells, left] = [boxes('td, th'), table.getBoundingClientRect().left];
  return boxes('tr')
    .filter((row) => cells.some(({ one }) => one.parentNode === row.one))
    .sort((a, b) => a.box.top - b.box.top)
    .map((row) => cells
      .filter(({ box }) => box.top <= row.box.top && box.bottom > row.box.top)
      .map(({ one, box }) => [Math.round((box.left - left) / ${SIZE}), one.innerText.trim()])
      .sort(([a], [b]) => a - b)
      .map((cell) => cell.join(' ')));
})`;

function readByFreshet(html: string) {
  const found: string[][] = [];
  const parser = tableParser({ headings: '', asksForPassword: false }, markRemover([]), {
    row: (_, cells) => found.push(cells.flatMap((text, at) => (text ? `${at} ${text}` : []))),
    end() {},
  });
  parser.write(STYLE + html);
  parser.end();
  return found;
}

test('every cell is where Chromium shows it, with the text that it shows', async () => {
  const tables = fc.sample(table, { seed: 20260304, numRuns: 400 });
  const { url } = await httpServer((_, response) => {
    response.setHeader('content-type', 'text/html');
    return `<!doctype html>${STYLE}${tables.join('')}`;
  });
  const shown = await (await openPage(url)).evaluate<string[][][]>(LAID_OUT);
  expect(shown.flat().length).toBeGreaterThan(1000);
  tables.forEach((html, at) => expect([html, readByFreshet(html)]).toEqual([html, shown[at]]));
});
