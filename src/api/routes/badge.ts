import type { Dataset } from '../../freshness/datasets';
import type { History } from '../../history/history';
import { DAY, formatDuration, SECOND } from '../../job/duration';
import { clipped } from '../../support/words';
import type { DatasetCache } from '../dataset-cache';
import { HttpError, publicFor, send, type Route } from '../http';
import type { RateLimits } from '../rate-limits';

// Each has a contrast of 4.5 or more with white.
const COLOURS = { label: '#444c56', fresh: '#1a7f37', stale: '#cf222e', pending: '#6e7781' };
const PADDING = 8;

export function badgeRoute(datasets: DatasetCache, history: History, rates: RateLimits): Route {
  return {
    path: /^\/badge\/([^/]+)\.svg$/,
    methods: ['GET', 'HEAD'],
    async handle({ request, response, parameters: [name] }) {
      rates.anonymous(request);
      const [dataset] = await datasets.get(name);
      if (!dataset?.isPublic)
        throw new HttpError(404, 'NOT_FOUND', 'No public dataset has that name.');
      const now = history.now();
      response.setHeader('cache-control', publicFor(dataset.staleAt - now));
      response.setHeader('cross-origin-resource-policy', 'cross-origin');
      send(response, 200, 'image/svg+xml; charset=utf-8', badge(dataset, now));
    },
  };
}

function badge({ name, dataUpdatedAt, dataAsOf, staleAt }: Dataset, now: number): string {
  const state = staleAt <= now ? 'stale' : dataUpdatedAt === null ? 'pending' : 'fresh';
  const age = dataUpdatedAt && dataAsOf !== null && ageInWords(now - dataAsOf);
  const label = clipped(name, 40);
  const status = age ? `${state}, ${age} old` : `${state}, no data`;
  const [left, right] = [widthOf(label), widthOf(status)];
  const part = (text: string, x: number, width: number, fill: string): string =>
    `<rect x="${x}" width="${width}" height="20" fill="${fill}"/>` +
    `<text x="${x + PADDING}" y="14" textLength="${width - 2 * PADDING}" fill="#fff">${escaped(text)}</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<title>${escaped(`${label}: ${status}`)}</title>
<clipPath id="corners"><rect width="100%" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)">${part(label, 0, left, COLOURS.label)}${part(status, left, right, COLOURS[state])}</g>
</svg>`;
}

/** In its largest unit: `3h`, `40d`, `8y`. */
function ageInWords(ageMs: number): string {
  const years = Math.floor(ageMs / (365.25 * DAY));
  return years >= 2 ? `${years}y` : formatDuration(Math.max(SECOND, ageMs)).split(' ')[0]!;
}

/** An estimate, to which `textLength` then fits the text. Hangul and its neighbours are wide. */
function widthOf(text: string): number {
  const widths = [...text].map((character) => (character >= '\u1100' ? 11 : 6.3));
  return Math.round(widths.reduce((sum, width) => sum + width, 2 * PADDING));
}

function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
