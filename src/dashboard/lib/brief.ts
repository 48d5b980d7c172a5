const LONGEST_URL = 60;
const LONGEST_TEXT = 300;

function withoutMiddle(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${text.slice(0, longest / 2)}…${text.slice(-longest / 2)}`;
}

/** A reason, short enough for a list. Its cause tends to follow a URL, so the end is never cut. */
export function brief(reason: string): string {
  const shortUrls = reason.replace(/https?:\/\/\S+/g, (url) => withoutMiddle(url, LONGEST_URL));
  return withoutMiddle(shortUrls, LONGEST_TEXT);
}
