import { userInfo } from 'node:os';

/** Who the history says has given a command. */
export function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return `user ${process.getuid?.()}`;
  }
}
