import { formatDuration, SECOND } from '../job/duration';
import type { RunProgress } from '../protocol/messages';
import { oneLine } from './output';

const CLEAR_LINE = '\r\x1b[K';
// A line that is too long is cut, since one that wraps could not be cleared.
const [NO_WRAP, WRAP] = ['\x1b[?7l', '\x1b[?7h'];

export interface ProgressLine {
  update: (progress: RunProgress) => void;
  /** For what else goes to standard error meanwhile. */
  output: { write: (text: string) => void; isTTY: boolean };
}

/** Shows how far the work is on one line of a terminal, and nothing in a pipe or a file. */
export async function withProgress<T>(
  label: string,
  work: (line: ProgressLine) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  const isTTY = stderr.isTTY && process.env.TERM !== 'dumb';
  const beganAt = performance.now();
  let reached = 'working';
  const draw = (): void => {
    const elapsed = formatDuration(SECOND * Math.floor((performance.now() - beganAt) / SECOND));
    if (isTTY)
      stderr.write(`${CLEAR_LINE}${NO_WRAP}${oneLine(label)}: ${reached}, ${elapsed}${WRAP}`);
  };
  const write = (text: string): void => void stderr.write(isTTY ? CLEAR_LINE + text : text);
  const update = (progress: RunProgress): void => {
    if (!isTTY) return;
    reached = oneLine(inWords(progress));
    draw();
  };

  const ticking = setInterval(draw, SECOND);
  try {
    return await work({ update, output: { write, isTTY } });
  } finally {
    clearInterval(ticking);
    write('');
  }
}

function inWords({ step, done, total }: RunProgress): string {
  // Only staging has rows to count.
  if (step && step !== 'STAGING') return step.toLowerCase();
  const count = done.toLocaleString('en-US');
  if (!total) return `${count} done`;
  return `${count} of ${total.toLocaleString('en-US')} (${Math.floor((100 * done) / total)}%)`;
}
