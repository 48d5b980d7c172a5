// Readers are synchronous, and most jobs need neither of these: every run pays for what it loads.
/* eslint-disable @typescript-eslint/no-require-imports */
type Luxon = typeof import('luxon');
type JsonFormat = typeof import('./json');

export const loadLuxon = (): Luxon => require('luxon') as Luxon;
export const loadJsonFormat = (): JsonFormat => require('./json') as JsonFormat;
