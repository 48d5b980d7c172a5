// The tab's title and icon show trouble to someone who is looking at another tab.
import { useLayoutEffect } from 'preact/hooks';
import type { Doubt } from '../data/live';
import { troublesOf } from '../data/standing';
import type { Freshness } from '../data/types';
import { t } from '../words';
import { number } from '../words/format';
import { lookOfAll } from './badge';
import { SHAPES, type Look } from './icon';

const COLOURS = {
  good: '#15915a',
  warn: '#c97a00',
  bad: '#d92d3a',
  held: '#7343c4',
  busy: '#0b7fa8',
  calm: '#6b7785',
};

function show(title: string, [shape, tone]: Look): void {
  const { body, mark } = SHAPES[shape];
  const colour = COLOURS[tone];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"><path d="${body}" fill="${colour}" stroke="${colour}"/><path d="${mark}" fill="none" stroke="${body ? '#fff' : colour}"/></svg>`;
  document.title = title;
  const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]')!;
  icon.href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export const showPlainTab = (): void => show('Freshet', ['waves', 'busy']);

function verdict(all: Freshness[] | undefined, doubt?: Doubt): [string[], Look] {
  if (doubt) return [[t.link[doubt]], ['question', 'calm']];
  if (!all?.length) return [[], ['waves', 'busy']];
  const troubles = troublesOf(all);
  const words = troubles.map(({ trouble, count }) => t.tab(number(count), t.groups[trouble]));
  return [words.length > 0 ? [words.join(', ')] : [], lookOfAll(all)];
}

export function useTab(place: string, all: Freshness[] | undefined, doubt?: Doubt): void {
  const [words, look] = verdict(all, doubt);
  const title = [...words, place, 'Freshet'].join(' · ');
  useLayoutEffect(() => (show(title, look), showPlainTab), [title, look[0]]);
}
