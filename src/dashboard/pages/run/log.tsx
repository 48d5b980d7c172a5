import type { VNode } from 'preact';
import { Panel } from '../../parts/panel';
import { t } from '../../words';
import { date } from '../../words/format';
import type { LogLine } from './query';

const TONES = { debug: 'faint', info: 'faint', warn: 'warn', error: 'bad' };

export function Log({ lines, ended }: { lines: LogLine[]; ended: boolean }): VNode {
  return (
    <Panel title={t.run.log}>
      {lines.length === 0 ? (
        <p class="empty">{ended ? t.run.noLog : t.run.logLater}</p>
      ) : (
        <ol class="log">
          {lines.map(({ at, level, message }) => (
            <li>
              <time class="faint" dateTime={at}>
                {date(at, 'second')}
              </time>
              <span class={TONES[level]}>{level}</span>
              <span class="message">{message}</span>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}
