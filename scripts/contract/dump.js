// A database as SQL that any later test can load, with nothing of the machine that it was on.
const { execFileSync } = require('node:child_process');

function dumpSqlite(path) {
  const { Database } = require('../../dist/src/support/sqlite');
  const database = new Database(path);
  const all = (sql) => database.prepare(sql).raw().all();
  const lines = all('SELECT type, name, sql FROM sqlite_schema WHERE sql NOTNULL').flatMap(([type, name, sql]) => {
    if (type !== 'table') return sql;
    // SQLite makes this one itself, and fills it as rows come.
    if (name === 'sqlite_sequence') return [];
    const values = all(`SELECT name FROM pragma_table_info('${name}')`).map(([column]) => `quote("${column}")`);
    return [sql, ...all(`SELECT ${values} FROM "${name}"`).map((row) => `INSERT INTO "${name}" VALUES (${row})`)];
  });
  database.close();
  return `${lines.join(';\n')};\n`;
}

function dumpServer(url) {
  const { protocol, hostname, port, username, password, pathname } = new URL(url);
  const text =
    protocol === 'postgres:'
      ? execFileSync('pg_dump', ['--inserts', '--no-owner', '--no-privileges', url])
      : execFileSync(
          'mariadb-dump',
          ['--no-defaults', '--compact', '--hex-blob', '--skip-extended-insert', '-h', hostname, '-P', port, '-u', username, pathname.slice(1)],
          { env: { ...process.env, MYSQL_PWD: password } },
        );
  // Comments, the client's own commands, and settings that not every version has.
  const lines = String(text).split('\n').filter((line) => !/^(--|\\|SET |SELECT pg_catalog.set_config|\/\*M?!|$)/.test(line));
  return `${lines.join('\n')}\n`;
}

module.exports = { dumpServer, dumpSqlite };
