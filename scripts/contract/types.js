// The facts of the package's exports, read from its built declarations.
const { join } = require('node:path');
const ts = require('typescript');
const manifest = require('../../package.json');

const ROOT = join(__dirname, '../..');
const FLIPPED = { takes: 'gives', gives: 'takes' };

exports.typeFacts = () => {
  const entries = Object.entries(manifest.exports).map(([name, file]) => ({
    name: `freshet${name.slice(1)}`,
    file: file.endsWith('.js') && join(ROOT, file.replace(/js$/, 'd.ts')),
  }));
  const options = { strict: true, module: ts.ModuleKind.Node16, lib: ['lib.es2023.d.ts'], types: ['node'] };
  const program = ts.createProgram(entries.flatMap(({ file }) => file || []), options);
  const checker = program.getTypeChecker();
  const facts = [];
  const walked = new Set();
  const open = new Map();
  // What these give is only ever handed back to Freshet, so it is recorded as something it takes.
  const builders = new Set();

  const isOurs = (symbol) => !symbol.declarations?.[0].getSourceFile().fileName.includes('node_modules');
  const isLiteral = (name) => name.startsWith('"');

  /** The names of a type's alternatives. Objects and functions among them get facts of their own. */
  function alternatives(type, path, way) {
    if (open.has(type)) return [open.get(type)];
    open.set(type, type.aliasSymbol?.name ?? nameOf(type, path));
    const members = type.isUnion() ? type.types : [type];
    const names = members.map((member) => single(member, path, way));
    open.delete(type);
    return [...new Set(names)].sort();
  }

  function nameOf(type, path) {
    const { name = '__' } = type.aliasSymbol ?? type.symbol ?? {};
    return name.startsWith('__') || type.aliasTypeArguments ? path : name;
  }

  function single(type, path, way) {
    if (type.flags & ts.TypeFlags.BooleanLiteral && way === 'gives') return 'boolean';
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    const foreign = type.symbol && !type.symbol.name.startsWith('__') && !isOurs(type.symbol);
    if (foreign || checker.isTupleType(type)) {
      const given = type.target ? checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length) : [];
      const inner = given.map((argument) => alternatives(argument, `${path}[]`, way).join(' | '));
      return `${type.symbol?.name ?? 'Tuple'}${inner.length > 0 ? `<${inner.join(', ')}>` : ''}`;
    }
    const name = nameOf(type, path);
    if (!walked.has(`${way} ${name} ${type.id}`)) {
      walked.add(`${way} ${name} ${type.id}`);
      members(type, name, way);
    }
    return name !== path ? name : type.getCallSignatures().length > 0 ? 'function' : 'object';
  }

  function members(type, owner, way) {
    // A member under a symbol has no name that lasts from one build to the next.
    for (const property of type.getProperties().filter(({ name }) => !name.startsWith('__@'))) {
      const optional = property.flags & ts.SymbolFlags.Optional;
      slot(`${owner}.${property.name}`, checker.getTypeOfSymbol(property), way, optional);
    }
    const indexed = type.getStringIndexType();
    if (indexed) slot(`${owner}.*`, indexed, way, true);
    for (const signature of type.getCallSignatures()) {
      signature.parameters.forEach((parameter, index) => {
        const { questionToken, dotDotDotToken } = parameter.valueDeclaration;
        const given = checker.getTypeOfSymbol(parameter);
        slot(`${owner}(${index + 1})`, given, FLIPPED[way], questionToken ?? dotDotDotToken);
      });
      if (!builders.has(owner)) slot(`${owner}()`, signature.getReturnType(), way, true);
    }
  }

  // Freshet may come to take more kinds of value, but to give only more words of a fixed list.
  function slot(path, type, way, optional) {
    const names = alternatives(type, path, way);
    const apart = way === 'takes' ? names : names.filter(isLiteral);
    const together = names.filter((name) => !apart.includes(name));
    const absent = (name) => optional && name === 'undefined' && names.length > 1;
    for (const name of apart) if (!absent(name)) facts.push(`${path} ${way} ${name}`);
    if (together.length > 0) facts.push(`${path} ${way} ${together.join(' | ')}`);
    if (way === 'takes' && !optional) facts.push(`${path} is required`);
  }

  for (const { name: entry, file } of entries) {
    facts.push(`import ${entry}`);
    if (!file) continue;
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing. Run \`npm run build\`.`);
    for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(source))) {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const isValue = target.flags & ts.SymbolFlags.Value;
      facts.push(`import ${entry}: ${isValue ? '' : 'type '}${symbol.name}`);
      if (entry === 'freshet' && isValue) builders.add(symbol.name);
      if (isValue) alternatives(checker.getTypeOfSymbol(target), symbol.name, 'gives');
    }
  }
  return facts;
};
