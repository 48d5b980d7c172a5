const js = require('@eslint/js');
const tseslint = require('typescript-eslint');
const noImportCycles = require('./scripts/no-import-cycles');

// A layer may import only those after it. The worker's side shares nothing but the last four.
const MAIN_THREAD = [
  'cli',
  'server',
  'config',
  'api',
  'scheduler',
  'freshness',
  'alerts',
  'history',
];
const WORKER = ['sync', 'reading', 'data'];
const KINDS_OF_TARGET = 'targets/(table|sessions|custom|open)';
const SHARED = ['requests', 'protocol', 'job', 'support'];

function forbid(files, layers, packages = []) {
  const patterns = [
    {
      // The layer `server` is one file. The folder of that name belongs to the stores.
      regex: `^(\\./|(\\.\\./)+)(?!server/)(${layers.join('|')})(/|\\.js$|$)`,
      message: 'Imports run one way: see docs/architecture.md.',
    },
    ...packages.map((name) => ({ regex: `^${name}`, message: 'Workers must start fast.' })),
  ];
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const forbidInWorker = (files, layers) =>
  forbid(files, [...MAIN_THREAD, 'dashboard', ...layers], ['@mikro-orm', 'knex']);

const importDirection = [
  ...[...MAIN_THREAD, ...SHARED].map((layer, index, layers) =>
    forbid(
      [`src/${layer}/**`, `src/${layer}.ts`],
      [...layers.slice(0, index), ...WORKER, 'dashboard'],
    ),
  ),
  ...WORKER.map((layer, index) => forbidInWorker([`src/${layer}/**`], WORKER.slice(0, index))),
  // Within sync/: targets → release → pass → sources. A pass knows a target only by targets/target.ts.
  forbidInWorker(['src/sync/release/**'], [KINDS_OF_TARGET]),
  forbidInWorker(['src/sync/pass/**'], [KINDS_OF_TARGET, 'release']),
  forbidInWorker(['src/sync/sources/**', 'src/sync/formats/**'], ['targets', 'release', 'pass']),
  forbid(['src/index.ts'], [...MAIN_THREAD, ...WORKER, 'dashboard']),
  forbid(['src/dashboard/**'], [...MAIN_THREAD, ...SHARED, 'sync', 'reading']),
];

module.exports = tseslint.config(
  { ignores: ['dist', 'coverage', '.freshet'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['src/**/*.{ts,tsx}', 'migrations/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: __dirname } },
    plugins: { freshet: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: {
      'freshet/no-import-cycles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', { max: 300, skipBlankLines: true, skipComments: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          paths: [
            {
              name: 'better-sqlite3',
              message: 'Import support/sqlite, which picks the release that fits this Node.',
              allowTypeImports: true,
            },
          ],
        },
      ],
    },
  },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
  {
    files: ['**/*.{js,cjs,mjs}'],
    rules: { '@typescript-eslint/no-require-imports': 'off', 'no-undef': 'off' },
  },
  ...importDirection,
);
