import type { Row } from 'freshet';

/** Stands in for a publisher who edits a list by hand, and swaps one buoy's coordinates. */
export function buoyList({ edited }: { edited: boolean }): Row[] {
  return Array.from({ length: 30 }, (_, at) => {
    const [lat, lon] = [(5140 + at) / 100, (480 + 3 * at) / 100];
    const row = { buoy: `B${at + 1}`, lat, lon, light: edited && at < 3 ? 'green' : 'white' };
    return edited && at === 11 ? { ...row, lat: lon, lon: lat } : row;
  });
}
