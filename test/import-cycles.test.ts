import { join } from 'node:path';
import { Linter } from 'eslint';
import { temporaryFolder } from './support/files';

const cycles = jest.requireActual('../scripts/no-import-cycles');

test('the linter names an import cycle, through types and lazy imports too', () => {
  const cwd = temporaryFolder({
    'a.ts': '',
    'b/index.ts': "import type { C } from '../c';",
    'c.ts': "export const load = () => import('./a.js');",
    'leaf.ts': '',
  });
  const config: Linter.Config = {
    files: ['*.ts'],
    plugins: { local: { rules: { cycles } } },
    rules: { 'local/cycles': 'error' },
  };
  const text = "import './leaf';\nexport * from './b';";
  expect(new Linter({ cwd }).verify(text, config, join(cwd, 'a.ts'))).toMatchObject([
    { line: 2, message: 'Import cycle: a.ts → b/index.ts → c.ts → a.ts' },
  ]);
});
