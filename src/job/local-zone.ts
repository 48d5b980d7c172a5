import type { SyncJob } from './define';

const UTC = /^(?:Etc\/)?(?:UTC|UCT|GMT(?:[+-]?0)?|Universal|Zulu|Greenwich)$/i;

/** Which zone other than UTC a job's times are likely to be in, and the sign of that. */
export interface LocalZone {
  name: string;
  sign: string;
}

/** Undefined if nothing speaks against UTC for the times that name no zone. */
export function localZoneOf({ timezone, source }: SyncJob): LocalZone | undefined {
  if ('kind' in source && source.kind === 'dataGoKr') {
    return { name: 'Asia/Seoul', sign: 'the job reads data.go.kr' };
  }
  if (timezone === undefined || UTC.test(timezone)) return undefined;
  return { name: timezone, sign: `the job's \`timezone\` is ${timezone}` };
}

export function howToNameZone({ name }: LocalZone): string {
  return `Give that column \`timezone: '${name}'\`, or \`timezone: 'UTC'\` if its times are in UTC.`;
}
