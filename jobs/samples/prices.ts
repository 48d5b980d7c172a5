import type { Row } from 'freshet';

const LANDINGS = ['Alder Quay', 'Heron Point', 'Mill Weir', 'Old Lock', 'Reed Island', 'Sandbank'];
const TICKETS = { child: 140, single: 280, bicycle: 370, return: 510 };

/** Stands in for a publisher who changes from euros to cents, and tells nobody. */
export function priceList({ inCents }: { inCents: boolean }): Row[] {
  return LANDINGS.flatMap((landing, stops) =>
    Object.entries(TICKETS).map(([ticket, base]) => {
      const cents = base + 45 * stops;
      return { ticket: `${landing}, ${ticket}`, price: inCents ? cents : cents / 100 };
    }),
  );
}
