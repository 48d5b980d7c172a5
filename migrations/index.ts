import type { MigrationObject } from '@mikro-orm/core';

/** In order. A released one is never edited. Loaded only when a store needs them. */
export const MIGRATIONS: Record<string, () => Promise<MigrationObject['class']>> = {
  '001-history': async () => (await import('./001-history.js')).CreateHistory,
  '002-releases': async () => (await import('./002-releases.js')).AddReleases,
  '003-expectations': async () => (await import('./003-expectations.js')).AddExpectations,
};
