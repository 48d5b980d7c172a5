// The ways in which a request fails. The class says what to do next: try again, stop, or wait.

/** A request that failed. That is the service's failure, and no bug in the job that asked. */
export class RequestError extends Error {
  /** The status of the reply, if one came. */
  status?: number;
}

/** A failure that may be gone when the request is sent again. */
export class TransientError extends RequestError {
  /** The wait that the server asked for, in milliseconds. */
  retryAfter?: number;
  /** If it asked for none, the wait that its service is known to need. It doubles with each try. */
  firstWait?: number;
}

/** A refusal of the caller rather than of one request, so that no other is worth sending. */
export class AccessError extends RequestError {}

/** The caller's quota is used up, for longer than a run waits. */
export class QuotaError extends AccessError {
  constructor(
    message: string,
    /** When it is back, by the clock that `now` is read from. Absent: the service didn't say. */
    readonly backAt?: (now: number) => number,
  ) {
    super(message);
  }
}

/** The error of this class among an error and its causes: a job's code may have wrapped it. */
export function causeOf<T>(thrown: unknown, Kind: new (...values: never[]) => T): T | undefined {
  const seen = new Set<unknown>();
  for (let error = thrown; error instanceof Error && !seen.has(error); error = error.cause) {
    if (error instanceof Kind) return error;
    seen.add(error);
  }
  return undefined;
}
