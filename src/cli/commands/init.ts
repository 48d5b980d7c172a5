import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_FILES } from '../../config/files';
import { EXIT } from '../exit';
import { ignoreInGit } from '../dotfiles';
import { aligned, print, shellWord } from '../output';

const CONFIG = `import { defineConfig } from 'freshet';

// Variables, and those in .env, win over this file. Keep secrets there.
export default defineConfig({
  // Without FRESHET_DATABASE_URL, history and data are two SQLite files in .freshet/.
  port: 4000,
});
`;

const EXAMPLE_JOB = `import { csv, defineJob, table } from 'freshet';

// Each file in this folder is a job. \`freshet add\` writes one from a URL or a file.
export default defineJob({
  title: 'Planets',
  schedule: '1h',
  source: csv('data/planets.csv'),
  target: table('planets', {
    key: 'name',
    mode: 'mirror',
    columns: {
      name: { from: 'Name' },
      kind: { from: 'Kind' },
      radius_km: { from: 'Radius (km)', type: 'integer' },
    },
    groupBy: ['kind'],
  }),
});
`;

const EXAMPLE_ROWS = `Name,Kind,Radius (km)
Mercury,rock,2440
Venus,rock,6052
Earth,rock,6371
Mars,rock,3390
Jupiter,gas,69911
Saturn,gas,58232
Uranus,ice,25362
Neptune,ice,24622
`;

/** Adds what a project lacks, and overwrites nothing. */
export function init(folder: string): number {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const files: Record<string, string> = {};
  // A project with a config has chosen where its jobs are.
  if (!CONFIG_FILES.some(has)) {
    files['freshet.config.ts'] = CONFIG;
    if (!has('jobs')) {
      files['jobs/planets.ts'] = EXAMPLE_JOB;
      files['jobs/data/planets.csv'] = EXAMPLE_ROWS;
    }
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { flag: 'wx' });
  }
  const written = Object.keys(files);
  if (ignoreInGit(folder, ['.freshet', '.env', 'node_modules'])) written.push('.gitignore');

  const steps = [
    ...(folder === '.' ? [] : [[`cd ${shellWord(folder)}`]]),
    ...('jobs/planets.ts' in files ? [['npx freshet run planets', 'sync the example once']] : []),
    ['npx freshet add URL-or-file', 'write a job for your own data'],
    ['npx freshet start', 'run the jobs on schedule, with the dashboard'],
  ];
  const done = written.length > 0 ? `Wrote ${written.join(', ')}.` : 'This is a project already.';
  print(done, '', 'Next:', ...aligned(steps, '  '));
  return EXIT.good;
}
