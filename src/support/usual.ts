/** `far fewer than the usual 995 to 1,005`: how every unusual count is worded. */
export function farFromUsual(count: number, low: number, high: number): string {
  const range = [...new Set([low, high])].map((n) => n.toLocaleString('en-US')).join(' to ');
  return `far ${count < low ? 'fewer' : 'more'} than the usual ${range}`;
}
