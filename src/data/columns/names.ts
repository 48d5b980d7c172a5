/** A name without what people change unawares: letter case, spacing and Unicode normal form. */
export function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/[\s\u200b]+/g, '')
    .toUpperCase()
    .toLowerCase();
}

/** The source's spelling of the first wanted name that it has. An exact match goes first. */
export function findSourceName(
  wanted: readonly string[],
  available: readonly string[],
): string | undefined {
  const exact = wanted.find((name) => available.includes(name));
  if (exact !== undefined) return exact;
  const loose = available.map(looseName);
  for (const name of wanted) {
    const sought = looseName(name);
    const matches = available.filter((_, index) => loose[index] === sought);
    if (matches.length > 1) {
      const spellings = matches.map((match) => JSON.stringify(match)).join(' and ');
      throw new Error(
        `The source has ${spellings}, and ${JSON.stringify(name)} could mean either. Set the column's \`from\` to the exact name.`,
      );
    }
    if (matches.length === 1) return matches[0];
  }
  return undefined;
}
