import ts from 'typescript';
import * as freshet from '../../src/index';

const SECRET = `whsec_${Buffer.alloc(32, 'signing key').toString('base64')}`;

/** Runs an example as a module, and gives its exports. */
export function evaluate(code: string): any {
  const exports = {};
  const load = (name: string) => (name === 'freshet' ? freshet : jest.requireActual(name));
  const compiled = ts.transpile(code, {
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    esModuleInterop: true,
  });
  // Every variable that an example reads is set, to a value of the kind that its name asks for.
  const valueOf = (_: object, name: string) =>
    /DATABASE|DB_/.test(name)
      ? 'postgres://db.example/app'
      : /URL/.test(name)
        ? 'https://example.org/hook'
        : SECRET;
  const env = new Proxy({}, { get: valueOf });
  new Function('exports', 'require', 'process', compiled)(exports, load, { env });
  return exports;
}
