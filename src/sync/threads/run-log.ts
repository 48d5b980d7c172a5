import { format } from 'node:util';
import type { LogLevel, RunLog } from '../../job/context';
import { SECOND } from '../../job/duration';
import type { LogLine } from '../../protocol/messages';
import type { Redactor } from '../../support/secrets';
import { clipped, counted } from '../../support/words';

const LONGEST_LINE = 4000;
const LINES_A_SECOND = 500;
const LINES_HELD_BACK = 200;

/**
 * A run's log on its way to the main thread. A job that logs in a tight loop must not swamp that
 * thread, so past a rate only the newest lines are kept, for later: the end of a log matters most.
 */
export class RunLogWriter {
  private secondEndsAt = 0;
  private allowance = 0;
  private heldBack: LogLine[] = [];
  private dropped = 0;

  constructor(
    private readonly redactor: Redactor,
    private readonly send: (line: LogLine) => void,
  ) {}

  readonly log: RunLog = Object.assign(this.writerAt('info'), {
    debug: this.writerAt('debug'),
    info: this.writerAt('info'),
    warn: this.writerAt('warn'),
    error: this.writerAt('error'),
  });

  flush(): void {
    if (this.dropped > 0) {
      const message = `${counted(this.dropped, 'line')} left out: the job logs too fast.`;
      this.send({ at: this.heldBack[0]?.at ?? Date.now(), level: 'warn', message });
    }
    this.heldBack.forEach((line) => this.sendRedacted(line));
    this.heldBack = [];
    this.dropped = 0;
  }

  private writerAt(level: LogLevel): (...values: unknown[]) => void {
    return (...values) => this.write({ at: Date.now(), level, message: format(...values) });
  }

  private write(line: LogLine): void {
    if (line.at >= this.secondEndsAt) {
      this.flush();
      this.secondEndsAt = line.at + SECOND;
      this.allowance = LINES_A_SECOND;
    }
    if (this.allowance-- > 0) return this.sendRedacted(line);
    if (this.heldBack.push(line) > LINES_HELD_BACK) {
      this.heldBack.shift();
      this.dropped++;
    }
  }

  private sendRedacted(line: LogLine): void {
    // Redacted first: a secret cut in two would not be recognized.
    this.send({ ...line, message: clipped(this.redactor.redact(line.message), LONGEST_LINE) });
  }
}
