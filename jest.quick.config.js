// For use between edits: the rules and the readers, and one whole sync through the server.
// `npm test` adds the suites that start many threads and processes, or simulate months.
module.exports = {
  ...require('./jest.config'),
  testMatch: [
    'alerts/{channels,grouping}',
    'api/rows',
    'audit/{column-rules,rows,rules}',
    'cli/sampling',
    'config',
    'databases/{database-url,rows,sql-source}',
    'freshness/{clocks,rule,schedule}',
    'operations/{parsers,redactor}',
    'releases/{decide,diff-text}',
    'sync/{columns,start,zones}',
    'sync/apis/{credentials,data-go-kr,fetch,known-services,page-places,replies,request}',
    'sync/files/{csv,fixed,html,several,workbooks}',
    'sync/runs/{notes,own-tables,rejections,several-files,short-sources,tidy}',
  ].map((name) => `<rootDir>/test/${name}.test.ts`),
  maxWorkers: 2,
};
