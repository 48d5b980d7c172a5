import type { LogLine } from '../../protocol/messages';
import { counted } from '../../support/words';

const MOST_LINES = 500;
const MOST_CHARACTERS = 64_000;

/** The end of a run's log. */
export class LogTail {
  private readonly kept: LogLine[] = [];
  private characters = 0;
  private dropped = 0;

  add(line: LogLine): void {
    this.kept.push(line);
    this.characters += line.message.length;
    while (this.kept.length > MOST_LINES || this.characters > MOST_CHARACTERS) {
      this.characters -= this.kept.shift()?.message.length ?? 0;
      this.dropped++;
    }
  }

  get lines(): LogLine[] {
    const [first] = this.kept;
    if (this.dropped === 0 || !first) return [...this.kept];
    const message = `${counted(this.dropped, 'earlier line')} not kept.`;
    return [{ at: first.at, level: 'info', message }, ...this.kept];
  }
}
