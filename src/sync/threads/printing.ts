import { StringDecoder } from 'node:string_decoder';

// Text that never ends its line, such as a row of dots, is cut here.
const LONGEST_OPEN_LINE = 4000;

/**
 * Hands on each line that this thread writes to a standard stream. Left to Node, the text would pile
 * up while the job is busy, and then swamp the main thread. Gives the way to end the last line.
 */
export function capturePrinting(
  stream: NodeJS.WriteStream,
  onLine: (line: string) => void,
): () => void {
  const decoder = new StringDecoder();
  let open = '';
  function flush(): void {
    if (open !== '') onLine(open);
    open = '';
  }
  // The stream itself must stay: Node's own messages to this thread are addressed to it.
  stream._writev = undefined;
  stream._write = (chunk: string | Buffer, _encoding, done) => {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    for (const line of lines) onLine(line.trimEnd());
    if (open.length > LONGEST_OPEN_LINE) flush();
    done();
  };
  return flush;
}
