import { createHash } from 'node:crypto';

export const LEASE_MS = 3000;
export const INSTANCES = 3;

const SHARES = { SIGSTOP: 50, SIGKILL: 8, SIGTERM: 4, skew: 34, restart: 4 };
export type FaultKind = keyof typeof SHARES;

const STEPS = ['STAGING', 'PLANNING', 'PUBLISHING', 'PLANNING', 'PUBLISHING'];

export interface Fault {
  /** A kill or a freeze waits a while for a run to be at this step. */
  step: string;
  kind: FaultKind;
  /** How long the instance is left in peace first. */
  afterMs: number;
  /** From 0 to 1: how long a freeze or an outage lasts, or how far a clock is off. */
  size: number;
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed: number) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Each instance's faults, in order. The kinds come in their shares, so a short run has them all. */
export function planFaults(count: number, seed: number, alike?: Partial<Fault>): Fault[][] {
  const kinds = Object.keys(SHARES) as FaultKind[];
  const random = seeded(seed);
  const pool = kinds.flatMap((kind) => Array<FaultKind>(SHARES[kind]).fill(kind));
  const faults = Array.from({ length: count }, (_, index) => ({
    kind: pool[Math.floor(((index + 0.5) / count) * pool.length)]!,
    step: STEPS[index % STEPS.length]!,
    afterMs: 300 + random() * 2200,
    size: random(),
    place: random(),
    ...alike,
  })).sort((a, b) => a.place - b.place);
  return Array.from({ length: INSTANCES }, (_, lane) =>
    faults.filter((_, index) => index % INSTANCES === lane),
  );
}
