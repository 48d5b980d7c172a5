import type { RunContext } from '../../job/context';

/**
 * A sync's `since`. What is asked for with it is only what changed, so it is withheld unless the
 * target already holds all the rest and will keep it.
 */
export class Since {
  /** Whether the job's code was handed a time, so that the run's rows may not be all there are. */
  used = false;
  /** Whether it asked for one, so that a later run's rows may not be. */
  asked = false;
  readonly context: RunContext;

  constructor(context: RunContext, time: number | null) {
    let explained = time !== null || context.since === null;
    const read = (): Date | null => {
      if (!explained) context.log('`since` is null in this run, since the target needs every row.');
      explained = this.asked = true;
      this.used = time !== null;
      return time === null ? null : new Date(time);
    };
    this.context = {
      ...context,
      get since() {
        return read();
      },
    };
  }
}
