import { once } from 'node:events';
import { relative } from 'node:path';
import { adminTokenFile } from '../../config/home';
import { settingsOf } from '../../config/settings';
import { SECOND } from '../../job/duration';
import { createFreshet } from '../../server';
import { createLogger } from '../../support/logger';
import { listed } from '../../support/words';
import { readConfig } from '../project';
import { onTermination } from '../signals';
import { watchCode } from '../watch';

// For runs to stop and be recorded, and less than the manual tells the platform to wait.
const TIME_AFTER_GRACE_MS = 19 * SECOND;

export interface StartFlags {
  watch?: boolean;
}

export async function start({ watch }: StartFlags): Promise<number> {
  let graceMs = 0;
  const terminated = once(
    onTermination(() => graceMs + TIME_AFTER_GRACE_MS),
    'abort',
  );
  const config = await readConfig();
  const { log, redactor, tokens, home, jobsFolder, shutdownGraceMs } = settingsOf(config);
  graceMs = shutdownGraceMs;
  const logger = await createLogger(log, redactor, process.stdout);
  const freshet = await createFreshet(config);
  let stopWatching: (() => void) | undefined;
  const reload = (files: string[]): void => {
    logger.info({ files }, `Reloading the jobs: ${listed(files)} changed.`);
    freshet.reload();
  };
  try {
    // First, so that a port in use stops it before it has run anything.
    const url = await freshet.listen();
    await freshet.start();
    if (watch) stopWatching = watchCode(jobsFolder, reload);
    logger.info({ url }, `Freshet is ready at ${url}, with its API at ${url}/graphql`);
    if (!tokens.some(({ role }) => role === 'admin')) {
      const file = adminTokenFile(home);
      const nearby = relative('.', file);
      logger.info(
        { file },
        `To see the admin token: cat ${nearby.startsWith('..') ? file : nearby}`,
      );
    }
    await terminated;
    logger.info('Shutting down.');
    return 0;
  } finally {
    stopWatching?.();
    await freshet.stop();
  }
}
