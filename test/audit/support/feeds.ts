// Made-up feeds in which much changes and nothing is wrong. Each gives the rows of run after run.
import type { Row } from './memory-table';
import { pick, type Random } from './random';

type Feed = (random: Random) => (run: number) => Row[];

const HOUR = 3_600_000;
const timeAt = (hours: number) => new Date(Date.UTC(2026, 0, 1) + hours * HOUR).toISOString();
const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));
const whole = (number: number) => String(Math.round(number));

function weather(stations: number): Feed {
  return (random) => {
    const offsets = times(stations, () => 6 * random());
    const mean = 20 * random() - 5;
    let cover = random() < 0.5 ? 0 : random();
    return (run) => {
      if (random() < 0.15) cover = cover > 0 ? 0 : Math.min(1, 1.3 * random());
      return offsets.map((offset, id) => {
        const rain = random() < cover ? 0.1 + 8 * random() ** 2 : 0;
        return {
          id,
          observed: timeAt(run),
          celsius: (mean + offset + 5 * Math.sin(run / 3.8) + random()).toFixed(1),
          rainfall: rain.toFixed(1),
          humidity: whole(rain > 0 ? 100 : 50 + 30 * random()),
          wind: (12 * random()).toFixed(1),
          direction: pick(random, ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW']),
          sky: rain > 0 ? 'Rain' : pick(random, ['Clear', 'Cloudy', 'Cloudy with sun']),
        };
      });
    };
  };
}

const stock: Feed = (random) => {
  const levels = times(150, () => Math.floor(60 * random()));
  return () =>
    levels.map((level, id) => {
      const sold = random() < 0.5 ? Math.floor(12 * random()) : 0;
      levels[id] = level === 0 && random() < 0.4 ? 60 : Math.max(level - sold, 0);
      return { id, level: whole(levels[id]), available: levels[id] > 0 ? 'yes' : 'no' };
    });
};

const counters: Feed = (random) => {
  const rates = times(100, () => 5 + 200 * random());
  const firstHour = Math.floor(24 * random());
  const today = rates.map((rate) => rate * firstHour);
  const uptime = rates.map(() => 5000 * random());
  return (run) =>
    rates.map((rate, id) => {
      today[id] = (firstHour + run) % 24 === 0 ? 0 : today[id]! + rate * (0.5 + random());
      uptime[id] = random() < 0.03 ? random() : uptime[id]! + 60;
      return { id, today: whole(today[id]), uptime: whole(uptime[id]), serial: whole(id + run) };
    });
};

const lastDays: Feed = (random) => {
  const readings: Row[] = [];
  return (run) => {
    while (readings.length < 60 + 5 * run) {
      const rainfall = readings.length % 90 < 40 ? (5 * random()).toFixed(1) : '0.0';
      readings.push({ id: timeAt(readings.length), level: whole(100 * random()), rainfall });
    }
    return readings.slice(-60);
  };
};

const hoursAhead: Feed = (random) => {
  const forecast = times(400, () => (30 * random()).toFixed(2));
  return (run) => times(48, (id) => ({ id, at: timeAt(run + id), celsius: forecast[run + id]! }));
};

const prices: Feed = (random) => {
  const last = times(100, () => 5 + 500 * random());
  return () =>
    last.map((previous, id) => {
      last[id] = previous * (0.97 + 0.06 * random());
      const change = (last[id] - previous).toFixed(2);
      return { id, price: last[id].toFixed(2), previous: previous.toFixed(2), change };
    });
};

function statuses(count: number): Feed {
  return (random) => {
    const states = times(count, () => 'available');
    return (run) => {
      const busy = random() < 0.1 ? 1 : 0.05 + 0.2 * random();
      return states.map((state, id) => {
        if (random() < busy) states[id] = pick(random, ['available', 'charging', 'offline']);
        return { id, status: states[id]!, previous: state, polled: timeAt(run) };
      });
    };
  };
}

/** A register with an edit in each run, and stamps that move only in every eighth. */
const stamps: Feed = () => (run) =>
  times(80, (id) => {
    const day = Math.floor(run / 8);
    const date = timeAt(24 * day).slice(0, 10);
    return {
      id,
      name: `Place ${id}${id === run % 80 ? ' (closed)' : ''}`,
      date,
      european: date.split('-').reverse().join('/'),
      digits: date.replaceAll('-', ''),
      edition: `edition ${day + 1}`,
      batch: whole(day + 1),
      checked: timeAt(24 * day + id / 60),
      spelled: new Date(timeAt(24 * day + id / 60)).toUTCString(),
    };
  });

const newColumns: Feed = () => (run) =>
  times(80, (id) => ({
    id,
    name: `Place ${id}${id === run % 80 ? ' (closed)' : ''}`,
    phone: run < 6 ? null : `555-01${id}`,
    ...(run >= 9 && { seats: whole(3 * id) }),
  }));

const normal = (random: Random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/**
 * Prices drift, and go on sale for a run at up to 70% off. In about every other run, one of them all
 * jumps up or down by a factor of two to twenty, and stays.
 */
export function shopPrices(count: number): Feed {
  return (random) => {
    const regular = times(count, () => Math.exp(3 + 1.2 * normal(random)));
    const rowOf = (id: number, off = 0): Row => ({
      id,
      price: Math.max(regular[id]! * (1 - off), 0.01).toFixed(2),
    });
    const rows = times(count, rowOf);
    const anyId = () => Math.floor(random() * count);
    let onSale: number[] = [];
    return () => {
      for (const id of times(count / 100, anyId)) {
        regular[id]! *= Math.exp(0.05 * normal(random));
        rows[id] = rowOf(id);
      }
      for (const id of onSale) rows[id] = rowOf(id);
      onSale = times(Math.ceil((count * random() ** 2) / 20), anyId);
      for (const id of onSale) rows[id] = rowOf(id, pick(random, [0.1, 0.2, 0.3, 0.5, 0.7]));
      if (random() < 0.5) {
        const id = anyId();
        regular[id]! *= (2 * 10 ** random()) ** pick(random, [1, -1]);
        rows[id] = rowOf(id);
      }
      return [...rows];
    };
  };
}

/** Views of pages: their levels follow a power law, and so do the bursts of single days. */
const views: Feed = (random) => {
  const levels = times(2000, () => 3 / (1 - random()));
  const totals = levels.map((level) => 30 * level);
  return () =>
    levels.map((level, id) => {
      const today = Math.floor((level * random()) / (1 - random()) ** 0.7);
      return { id, today: whole(today), total: whole((totals[id]! += today)) };
    });
};

/** A row a day. Weekends have a third of a weekday's riders, and holidays a fifth. */
const riders: Feed = (random) => {
  const days: Row[] = [];
  return (run) => {
    while (days.length < 90 + run) {
      const level = random() < 0.03 ? 0.2 : days.length % 7 < 5 ? 1 : 0.33;
      days.push({
        id: timeAt(24 * days.length).slice(0, 10),
        riders: whole(40_000 * level * Math.exp(0.1 * normal(random))),
        delays: whole(Math.floor(level * Math.exp(2 + normal(random)))),
      });
    }
    return [...days];
  };
};

/** The orders of the last thirty days. Those of one day share a batch, and go together. */
const orders: Feed = (random) => {
  const days: Row[][] = [];
  return (run) => {
    while (days.length < 30 + run) {
      const day = days.length;
      days.push(
        times(Math.round(60 + 40 * random()), (at) => ({
          id: `${day}-${at}`,
          day: timeAt(24 * day).slice(0, 10),
          batch: `batch ${day}`,
          region: pick(random, ['North', 'East', 'South', 'West']),
          amount: Math.exp(3 + 1.5 * normal(random)).toFixed(2),
          coupon: random() < 0.2 ? `C${Math.floor(1e6 * random())}` : null,
        })),
      );
    }
    return days.slice(-30).flat();
  };
};

/** These may be held while the audit learns them, in their first ten releases. */
export const WILD_FEEDS: Record<string, Feed> = {
  '100,000 prices with sales and rare jumps': shopPrices(100_000),
  'heavy-tailed counts': views,
  'a series with a weekly cycle': riders,
  'a rolling window of orders': orders,
};

export const LIVELY_FEEDS: Record<string, Feed> = {
  'weather with rainfall': weather(60),
  'weather in a table of ten rows': weather(10),
  'stock levels': stock,
  'counters that reset': counters,
  'a rolling window keyed by time': lastDays,
  'a rolling window keyed by hours ahead': hoursAhead,
  'prices beside their previous ones': prices,
  'a live status': statuses(200),
  'a live status in a table of ten rows': statuses(10),
  'date stamps': stamps,
  'new columns': newColumns,
};
