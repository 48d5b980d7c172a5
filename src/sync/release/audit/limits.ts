// The limits that several rules share.

/** Fewer rows are seldom a pattern. */
export const FEWEST_ROWS = 10;
/** A column can be called steady after this many releases. */
export const FEWEST_RELEASES = 3;
/** From this share of the rows, a sign is about the release and not about its rows. */
export const MUCH = 0.2;

export const isMuch = (rows: number, size: number): boolean =>
  rows >= FEWEST_ROWS && rows / size >= MUCH;
