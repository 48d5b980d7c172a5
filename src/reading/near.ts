// Distances over the Earth, taken for a sphere.
import { InvalidQuery, type Near } from '../protocol/rows';
import { plainDecimal } from '../data/columns/decimal';
import { and, or, parameter, sql, type Sql } from '../data/sql';
import type { Querying } from '../data/stores/querying';
import type { Field } from './field';

const EARTH_RADIUS_METERS = 6_371_008.8;
const RADIANS = Math.PI / 180;
/** No two places are farther apart. */
export const FARTHEST_METERS = 20_020_000;

const float = (value: number): Sql => parameter(value, 'number');

export class Surroundings {
  /** In whole millimetres, so that the last digit of a database's sine decides no order. */
  readonly distance: Sql;
  readonly withinMeters: number;
  private readonly centre: Near;

  constructor(
    querying: Querying,
    readonly point: { lat: Field; lon: Field },
    { lat, lon, withinMeters = FARTHEST_METERS }: Near,
  ) {
    if (!(Math.abs(lat) <= 90)) throw new InvalidQuery('near.lat: must be from -90 to 90.');
    if (!(Math.abs(lon) <= 180)) throw new InvalidQuery('near.lon: must be from -180 to 180.');
    if (!(withinMeters >= 0)) throw new InvalidQuery("near.withinMeters: can't be negative.");
    // PostgreSQL refuses a product that is too small for a double.
    this.centre = { lat: Number(lat.toFixed(9)), lon: Number(lon.toFixed(9)) };
    this.withinMeters = Math.min(withinMeters, FARTHEST_METERS);

    const [ownLat, ownLon] = [point.lat, point.lon].map(({ value }) => querying.asFloat(value));
    const haversine = (degrees: Sql, from: number): Sql =>
      sql`power(sin(radians(${degrees} - ${float(from)}) / 2), 2)`;
    const scale = float(Math.cos(this.centre.lat * RADIANS));
    const share = sql`${haversine(ownLat!, this.centre.lat)}
      + ${scale} * cos(radians(${ownLat!})) * ${haversine(ownLon!, this.centre.lon)}`;
    const angle = sql`asin(sqrt(${querying.least(sql`abs(${share})`, float(1))}))`;
    this.distance = sql`floor(${float(2000 * EARTH_RADIUS_METERS)} * ${angle} + 0.5)`;
  }

  /** The box around the circle comes first, since an index can serve that. */
  within(meters: number): Sql {
    const { lat, lon } = this.centre;
    const angle = (meters + 1) / EARTH_RADIUS_METERS;
    const [south, north] = [lat - angle / RADIANS, lat + angle / RADIANS];
    const reachesPole = south <= -90 || north >= 90;
    const width = reachesPole
      ? 360
      : Math.asin(Math.sin(angle) / Math.cos(lat * RADIANS)) / RADIANS;
    // The box may cross the 180th meridian.
    const spans = (reachesPole ? [0] : [-360, 0, 360])
      .map((turn) => [lon + turn - width, lon + turn + width] as const)
      .filter(([west, east]) => west <= 180 && east >= -180);
    return and([
      between(this.point.lat, south, north, 90),
      or(spans.map(([west, east]) => between(this.point.lon, west, east, 180))),
      sql`${this.distance} <= ${float(Math.round(meters * 1000))}`,
    ]);
  }

  beyond(meters: number): Sql {
    return sql`${this.distance} > ${float(Math.round(meters * 1000))}`;
  }
}

function between(field: Field, least: number, greatest: number, limit: number): Sql {
  const valueOf = (degrees: number, round: (value: number) => number): string | number => {
    const { type } = field.shown;
    if (type === 'integer') return round(degrees);
    return type === 'decimal' ? plainDecimal(degrees.toFixed(9))! : Number(degrees.toFixed(9));
  };
  return and([
    field.compare('gte', valueOf(Math.max(least, -limit), Math.floor)),
    field.compare('lte', valueOf(Math.min(greatest, limit), Math.ceil)),
  ]);
}
