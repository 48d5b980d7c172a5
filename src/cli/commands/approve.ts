import { carryOut, withRelease, type DecisionFlags } from '../releases/open';

export function approve(id: number, flags: DecisionFlags): Promise<number> {
  return withRelease(id, flags, (release) => carryOut(release, 'approve', flags));
}
