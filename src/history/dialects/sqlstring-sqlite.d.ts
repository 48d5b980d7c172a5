declare module 'sqlstring-sqlite' {
  export function escape(value: unknown, stringifyObjects?: boolean, timeZone?: string): string;
}
