/** From `since` up to, but not including, `until`. Either end may be open. */
export interface Period {
  since?: number;
  until?: number;
}

/** The condition that a time lies in the period. */
export function during(property: string, { since, until }: Period): object {
  if (since === undefined && until === undefined) return {};
  return { [property]: { $gte: since ?? 0, $lt: until ?? Number.MAX_SAFE_INTEGER } };
}
