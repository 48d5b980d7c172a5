import { SECOND } from '../job/duration';
import { messageOf } from '../support/errors';
import { CommandError, EXIT } from './exit';
import { unknownJob } from './job-names';

const PATIENCE_MS = 30 * SECOND;

export interface RemoteFlags {
  url?: string;
}

interface Reply<Data> {
  data?: Data;
  errors?: { message: string }[];
}

/** The server that `--url` or `FRESHET_URL` names, if either does. */
export function remoteServer(flags: RemoteFlags): RemoteServer | undefined {
  const text = flags.url ?? (process.env.FRESHET_URL?.trim() || undefined);
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new CommandError(
      `${flags.url === undefined ? 'FRESHET_URL' : '--url'} must be the server's address, such as http://127.0.0.1:4000. Its token goes in FRESHET_TOKEN.`,
      EXIT.usage,
    );
  }
  const base = url.origin + url.pathname.replace(/(\/graphql)?\/?$/, '');
  return new RemoteServer(base, process.env.FRESHET_TOKEN?.trim());
}

export class RemoteServer {
  constructor(
    readonly url: string,
    private readonly token?: string,
  ) {}

  async query<Data>(
    query: string,
    variables: object = {},
    patienceMs = PATIENCE_MS,
  ): Promise<Data> {
    const response = await fetch(`${this.url}/graphql`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(this.token && { authorization: `Bearer ${this.token}` }),
      },
      body: JSON.stringify({ query, variables }),
      // Followed, most redirects would turn the POST into a GET.
      redirect: 'manual',
      signal: AbortSignal.timeout(patienceMs),
    }).catch((error: unknown) => {
      throw this.failure(`can't be reached (${messageOf(error)}). Is \`freshet start\` running?`);
    });
    const reply = (await response.json().catch(() => null)) as Reply<Data> | null;
    if (reply?.data && !reply.errors) return reply.data;
    throw this.failure(this.complaint(response, reply?.errors?.[0]?.message));
  }

  /** Throws unless the server has a job of that name. */
  async confirmJob(name: string): Promise<void> {
    const query = '{ jobs(includeRetired: true) { name } }';
    const { jobs } = await this.query<{ jobs: { name: string }[] }>(query);
    const names = jobs.map((job) => job.name);
    if (!names.includes(name)) throw unknownJob(name, names);
  }

  private complaint({ status, headers }: Response, message: string | undefined): string {
    if (status === 401) {
      return this.token
        ? "doesn't know the token in FRESHET_TOKEN."
        : 'needs a token. Set FRESHET_TOKEN.';
    }
    if (message) return `refused: ${message}`;
    const location = headers.get('location');
    return location
      ? `redirects to ${location}. Give the address that it really has.`
      : `answered HTTP ${status}, and not as Freshet does. Check the address and its path.`;
  }

  private failure(words: string): CommandError {
    return new CommandError(`${this.url} ${words}`, EXIT.unreachable);
  }
}
