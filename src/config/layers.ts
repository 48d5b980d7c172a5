import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as freshet from '../index';
import type { FreshetConfig } from '../job/config';
import { problemsIn } from '../job/validation/common';
import { parseDatabaseUrl } from '../support/database-url';
import { messageOf } from '../support/errors';
import { CONFIG_FILES } from './files';
import { configSchema } from './schema';

export const VARIABLES = {
  FRESHET_JOBS: 'jobs',
  FRESHET_HOME: 'home',
  FRESHET_DATABASE_URL: 'databaseUrl',
  FRESHET_DATA_URL: 'dataUrl',
  FRESHET_HOST: 'host',
  FRESHET_PORT: 'port',
  FRESHET_PUBLIC_URL: 'publicUrl',
  FRESHET_ADMIN_TOKEN: 'adminToken',
  FRESHET_VIEWER_TOKEN: 'viewerToken',
  FRESHET_PING_TOKEN: 'pingToken',
  FRESHET_LEASE: 'lease',
  FRESHET_CONCURRENCY: 'concurrency',
  FRESHET_SHUTDOWN_GRACE: 'shutdownGrace',
  FRESHET_LOG_LEVEL: 'logLevel',
  FRESHET_LOG_FORMAT: 'logFormat',
} as const satisfies Record<string, keyof FreshetConfig>;

const NUMERIC: readonly string[] = ['port', 'concurrency'];

/** Checks settings from one place, and makes their paths absolute. `label` words a problem. */
export function checkedLayer(
  value: unknown,
  directory: string,
  label: (problem: string) => string,
): FreshetConfig {
  const problems = problemsIn(configSchema, value);
  if (problems.length > 0) throw new Error(problems.map(label).join('\n'));
  const given = Object.entries(value as object).filter(([, setting]) => setting !== undefined);
  const config = Object.fromEntries(given) as FreshetConfig;
  for (const name of ['jobs', 'home'] as const) {
    if (config[name] !== undefined) config[name] = resolve(directory, config[name]);
  }
  for (const name of ['databaseUrl', 'dataUrl'] as const) {
    try {
      const address =
        config[name] === undefined ? undefined : parseDatabaseUrl(config[name], directory);
      if (address?.kind === 'sqlite') config[name] = `sqlite:${address.path}`;
    } catch (error) {
      throw new Error(label(`${name}: ${messageOf(error)}`));
    }
  }
  return config;
}

/** An empty variable counts as unset, as a template with a blank leaves it. */
export function fromEnvironment(environment: NodeJS.ProcessEnv): FreshetConfig {
  const layers = Object.entries(VARIABLES).map(([variable, name]) => {
    const text = environment[variable]?.trim();
    if (!text) return {};
    const value = NUMERIC.includes(name) && /^\d+$/.test(text) ? Number(text) : text;
    return checkedLayer({ [name]: value }, '.', (problem) => problem.replace(name, variable));
  });
  return Object.assign({}, ...layers) as FreshetConfig;
}

/** The file named in `FRESHET_CONFIG`, or else the one in the working folder, if there is one. */
export async function fromConfigFile(environment: NodeJS.ProcessEnv): Promise<FreshetConfig> {
  const name = environment.FRESHET_CONFIG || CONFIG_FILES.find((file) => existsSync(file));
  if (!name) return {};
  const path = resolve(name);
  if (!existsSync(path)) throw new Error(`FRESHET_CONFIG: there is no file at ${path}.`);
  const { importUserFile } = await import('../support/user-file.js');
  const exported = await importUserFile(path, { freshet });
  return checkedLayer(exported, dirname(path), (problem) => `${name}: ${problem}`);
}
