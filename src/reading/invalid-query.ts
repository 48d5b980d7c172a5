/** The caller's fault, in words that are safe to show to a stranger. */
export class InvalidQuery extends Error {}
