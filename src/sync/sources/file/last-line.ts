// CSV has no end mark. So where a download has no length, one that is cut within its last cell
// looks whole, and only a source that always ends its last line can show the cut.
import { isRecord, type Json } from '../../../support/json';

const traitOf = (traits: Json | undefined): unknown =>
  isRecord(traits) ? traits.endsLastLine : undefined;

export class LastLine {
  private isEnded?: boolean;

  constructor(
    private readonly known: Json | undefined,
    /** A length, a checksum or the file system proves the end. */
    private readonly isEndProven: boolean,
  ) {}

  /** Throws before the parser can take a cut line for the last. */
  async *watch(chunks: AsyncIterable<string>): AsyncGenerator<string> {
    for await (const chunk of chunks) {
      if (chunk !== '') this.isEnded = /[\r\n]/.test(chunk.at(-1)!);
      yield chunk;
    }
    if (this.isEnded !== false || this.isEndProven || traitOf(this.known) !== true) return;
    throw new Error(
      'The download seems cut off: it came with no length, and its last line lacks the line end that this source has always had. If the file is whole, run the job once with `force`.',
    );
  }

  get traits(): Json | undefined {
    return this.isEnded === undefined
      ? this.known
      : jointTraits(this.known, { endsLastLine: this.isEnded });
  }
}

/** A trait holds only if no file has ever broken it. */
export function jointTraits(known: Json | undefined, seen: Json | undefined): Json | undefined {
  return traitOf(known) === false ? known : (seen ?? known);
}
