// Most lines of a CSV file are as they were in the last run, and those need not be cut into cells.
// The target says which lines it knows (release/fingerprints/). The parser holds them back here, and
// the grid hands them on in their places.

/** A row that has its `line` is the same row wherever that line stands among others. */
export type CutLine = unknown[] & { line?: string };

export interface Acquaintance {
  /** A number that stands for a known line, the first time that it comes. Otherwise -1. */
  meet(line: string): number;
  /** The line was cut after all, and will come as a row. */
  forget(entry: number): void;
}

/** Known lines among the rows that are handed on, and how many of those stand `before` them. */
export interface PassedLines {
  before: number;
  entries: number[];
}

export const countPassed = ({ passed = [] }: { passed?: PassedLines[] }): number =>
  passed.reduce((sum, { entries }) => sum + entries.length, 0);

/** Lines that follow one another. */
class KnownLines {
  readonly texts: string[] = [];
  readonly entries: number[] = [];

  constructor(public firstLine: number) {}

  get nextLine(): number {
    return this.firstLine + this.entries.length;
  }
}

export class Sieve {
  /** From the grid: how many cells a row has. */
  width = 0;
  /** From the target, once it has seen the first rows. */
  known?: Acquaintance;
  /** The parser may need to see every line from some point on. */
  isOpen = true;
  private readonly held: KnownLines[] = [];

  /** `form` has all else that decides what becomes of a line. The grid adds to it. */
  constructor(
    readonly form: unknown[],
    private readonly cut: (line: string) => CutLine,
  ) {}

  holdsBack(text: string, line: number): boolean {
    const entry = this.isOpen && this.known ? this.known.meet(text) : -1;
    if (entry < 0) return false;
    let lines = this.held[this.held.length - 1];
    if (lines?.nextLine !== line) this.held.push((lines = new KnownLines(line)));
    lines.texts.push(text);
    lines.entries.push(entry);
    return true;
  }

  /** Gives out what is held above a line, the earliest first. */
  takeAbove(line: number): KnownLines | undefined {
    return this.held.length > 0 && this.held[0]!.firstLine < line ? this.held.shift() : undefined;
  }

  /** Takes the first of the lines out, as cells. */
  cutFirst(lines: KnownLines): CutLine {
    lines.firstLine++;
    this.known!.forget(lines.entries.shift()!);
    return this.cut(lines.texts.shift()!);
  }
}
