// `freshet/server`: the one place that wires the parts together.
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { Channels } from './alerts/delivery/channels';
import { AlertFeed } from './alerts/feed';
import { Heartbeat } from './alerts/heartbeat';
import { authenticator, type AuthenticationHook, type NamedToken } from './api/auth';
import { DatasetCache } from './api/dataset-cache';
import { Admission } from './api/graphql/admission';
import { Loaders } from './api/graphql/loaders';
import { serveOverHttp } from './api/graphql/over-http';
import { serveOverWebSocket } from './api/graphql/over-websocket';
import { createHandler, locate } from './api/handler';
import { guardedHook } from './api/hook';
import { Listener } from './api/listener';
import { Metrics } from './api/metrics';
import { RateLimits } from './api/rate-limits';
import { badgeRoute } from './api/routes/badge';
import { dashboardRoutes } from './api/routes/dashboard';
import { downloadRoute } from './api/routes/download';
import { healthRoutes } from './api/routes/health';
import { metricsRoute } from './api/routes/metrics';
import { pingRoute } from './api/routes/ping';
import { TablesCache } from './api/tables-cache';
import { generatedAdminToken, prepareFolders } from './config/home';
import { checkedLayer, fromEnvironment } from './config/layers';
import { mountSchema } from './config/schema';
import { dashboardUrlOf, settingsOf, type Settings } from './config/settings';
import { createMonitor } from './freshness/monitor';
import { openHistory } from './history/open';
import type { FreshetConfig } from './job/config';
import { problemsIn } from './job/validation/common';
import { narrate } from './scheduler/narrate';
import { PublishedFeed } from './scheduler/published-feed';
import { RunFeed } from './scheduler/run-feed';
import { Scheduler } from './scheduler/scheduler';
import { complainer, createLogger } from './support/logger';

export type { AuthenticationHook, Caller } from './api/auth';

export interface FreshetOptions extends FreshetConfig {
  /** The path that `handler` is mounted under, such as `/freshet`. */
  basePath?: string;
  /** The application's own sign-in, tried before Freshet's tokens. */
  authenticate?: AuthenticationHook;
  /** Origins besides the server's own whose pages `authenticate` may sign in. */
  trustedOrigins?: string[];
  /** Where log lines go. Default: standard output. */
  logOutput?: { write: (line: string) => unknown };
  /** Stands in for the history store's clock, in epoch milliseconds. */
  clock?: () => number;
}

export interface Freshet {
  /** Answers every route. It mounts in node:http and in frameworks alike. */
  handler: RequestListener;
  /** Serves subscriptions on the server that `handler` is mounted in. */
  attach: (server: Server) => void;
  /** Serves on a port of its own instead. Gives its URL. */
  listen: () => Promise<string>;
  /** Loads the jobs, and starts running and watching them. */
  start: () => Promise<void>;
  /** Reads the jobs folder again. */
  reload: () => void;
  /** Lets runs end or stops them, then closes all that Freshet opened. */
  stop: () => Promise<void>;
}

/** Opens and migrates the history store. What the options leave out comes from the environment. */
export async function createFreshet(options: FreshetOptions = {}): Promise<Freshet> {
  const {
    basePath: mount = '',
    authenticate: hook,
    trustedOrigins = [],
    logOutput,
    clock,
    ...config
  } = options;
  const label = (problem: string): string => `createFreshet: ${problem}`;
  const [problem] = problemsIn(mountSchema, {
    basePath: mount,
    authenticate: hook,
    trustedOrigins,
  });
  if (problem) throw new Error(label(problem));
  const given = checkedLayer(config, '.', label);
  const settings = settingsOf({ ...fromEnvironment(process.env), ...given });
  const basePath = mount.replace(/\/$/, '');
  prepareFolders(settings);
  const rates = new RateLimits(settings.rates, clock ?? Date.now);
  const signIn = hook && guardedHook(hook, basePath, trustedOrigins);
  const authenticate = authenticator(withAnAdmin(settings), rates, signIn);
  const logger = await createLogger(settings.log, settings.redactor, logOutput ?? process.stdout);

  const history = await openHistory({ ...settings, clock }, (words) => logger.warn(words));
  // Mounted in an application, it can't know its own address: the link is then only a path.
  const dashboardUrl = (): string =>
    settings.publicUrl ?? (listener.port ? dashboardUrlOf(settings, listener.port) : '') + basePath;
  const scheduler = new Scheduler(history, settings, logger, settings.redactor, dashboardUrl);
  const monitor = createMonitor(history, settings, logger);
  const alerts = new AlertFeed(history, logger);
  const loaders = new Loaders(history);
  const runs = new RunFeed(history, (id) => loaders.run(id), logger);
  const published = new PublishedFeed(history, logger);
  const channels = new Channels(settings.channels, { ...settings, history, logger });
  const loops = { scheduler: scheduler.dispatching, monitor };
  const heartbeat = new Heartbeat(settings.heartbeat, Object.values(loops), logger);
  narrate(history, logger);

  const datasets = new DatasetCache(history);
  const services = {
    history,
    channels,
    scheduler,
    alerts,
    runs,
    datasets,
    tables: new TablesCache(history),
    reader: scheduler.reader,
    published,
    loaders,
  };
  const admission = new Admission(
    services,
    rates,
    complainer(logger, "A table's columns can't be read"),
  );
  const overHttp = await serveOverHttp(services, authenticate, admission, logger);
  const overWebSocket = serveOverWebSocket(services, authenticate, admission, logger);
  const metrics = new Metrics(history, loops, complainer(logger, 'Metrics are incomplete'));
  let notReady: string | undefined = 'The jobs are not loaded yet.';
  const routes = [
    overHttp.route,
    downloadRoute(services, authenticate, rates),
    pingRoute(history, authenticate, rates, settings.redactor),
    badgeRoute(datasets, history, rates),
    metricsRoute(metrics, authenticate, (request) => listener.tookOnLoopback(request)),
    ...healthRoutes(
      history,
      () => notReady ?? (scheduler.cannotWrite ? "The history store doesn't answer." : undefined),
    ),
    ...dashboardRoutes(),
  ];
  const handler = createHandler(routes, { ...settings, basePath }, logger);
  const listener: Listener = new Listener(handler);

  const detachments: (() => void)[] = [];
  function attach(server: Server): void {
    const onUpgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
      const ours =
        request.url?.startsWith(basePath) && locate(request, basePath).path === '/graphql';
      if (ours) overWebSocket.upgrade(request, socket, head);
      else if (server.listenerCount('upgrade') === 1) socket.destroy();
    };
    server.on('upgrade', onUpgrade);
    detachments.push(() => server.off('upgrade', onUpgrade));
  }
  attach(listener.server);

  let starting: Promise<void> | undefined;
  async function start(): Promise<void> {
    // First, so that a new channel hears of the first run, and pruning knows what each is owed.
    await channels.start();
    await scheduler.start();
    monitor.start();
    alerts.start();
    heartbeat.start();
    await channels.warnOfUnknownJobs();
    runs.start();
    published.start();
    if (!stopping) notReady = undefined;
  }

  let stopping: Promise<void> | undefined;
  async function stop(): Promise<void> {
    notReady = 'The server is shutting down.';
    await starting?.catch(() => undefined);
    // The API stays up meanwhile: the last runs' alerts must still be heard.
    await scheduler.stop();
    detachments.forEach((detach) => detach());
    // All at once, since each may have to wait out a history store that doesn't answer.
    const parts = [monitor, alerts, runs, published, overWebSocket, channels, heartbeat];
    await Promise.all([scheduler.signOff(), ...parts.map((part) => part.stop())]);
    await listener.close();
    await overHttp.stop();
    await history.close();
  }

  return {
    handler,
    attach,
    listen: () => listener.listen(settings.host, settings.port),
    start: () => (starting ??= start()),
    reload: () => scheduler.reload(),
    stop: () => (stopping ??= stop()),
  };
}

/** No setting opens the admin side to all. */
function withAnAdmin({ tokens, home, redactor }: Settings): NamedToken[] {
  if (tokens.some(({ role }) => role === 'admin')) return tokens;
  const token = generatedAdminToken(home);
  redactor.add(token);
  return [...tokens, { name: 'admin', role: 'admin', token }];
}
