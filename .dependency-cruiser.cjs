const API = '^libs/[^/]+/src/api/';
const openToAll = ['kernel', 'config', 'database'];

/** The libs that each lib's core may import, besides those open to all. Its `api/` folder may import any. */
const mayImport = {
  ingress: ['providers', 'inbox'],
  reconciliation: ['processing', 'providers', 'inbox', 'orders-domain', 'review'],
  processing: ['inbox', 'providers', 'orders-domain', 'settlement', 'outbox', 'review'],
  accounting: ['access', 'bank', 'settlement', 'orders-domain', 'ledger', 'review', 'tabular'],
  bank: ['settlement', 'orders-domain', 'imports', 'tabular', 'ledger', 'review'],
  settlement: ['providers', 'orders-domain', 'imports', 'tabular', 'ledger', 'review'],
  imports: ['tabular'],
  'orders-domain': ['ledger', 'outbox', 'review'],
  inbox: ['review'],
  review: ['outbox'],
  acts: ['access', 'ledger', 'outbox'],
  settings: ['access', 'outbox', 'providers', 'review'],
  http: ['access', 'tabular'],
  insight: ['inbox', 'ingress', 'orders-domain', 'outbox', 'providers', 'reconciliation', 'review', 'settlement'],
  notifications: ['accounting', 'insight', 'outbox', 'review'],
  erasure: [
    'access',
    'acts',
    'bank',
    'inbox',
    'notifications',
    'orders-domain',
    'outbox',
    'processing',
    'reconciliation',
    'review',
    'settlement',
  ],
  ledger: [],
  outbox: [],
  providers: [],
  access: [],
  tabular: [],
  kernel: [],
  config: [],
  database: [],
};

module.exports = {
  forbidden: [
    { name: 'no-cycles', from: {}, to: { circular: true } },
    { name: 'no-build-output', from: {}, to: { path: '^dist/' } },
    { name: 'no-unresolved', from: {}, to: { couldNotResolve: true } },
    { name: 'libs-know-no-app', from: { path: '^libs/' }, to: { path: '^apps/' } },
    { name: 'sandbox-is-independent', from: { path: '^apps/sandbox/' }, to: { path: '^(libs|apps/server)/' } },
    { name: 'console-uses-the-api', from: { path: '^apps/console/' }, to: { path: '^(libs|apps/(server|sandbox))/' } },
    {
      name: 'through-the-index',
      from: { path: '^((?:apps|libs)/[^/]+)/' },
      to: {
        path: '^(apps|libs)/',
        pathNot: ['^$1/', '^(apps|libs)/[^/]+/src/index\\.ts$', '^libs/[^/]+/src/api/index\\.ts$', '\\.fixtures\\.ts$'],
      },
    },
    { name: 'client-stands-alone', from: { path: '^libs/client/' }, to: { path: '^libs/(?!client/)' } },
    { name: 'core-imports-no-api', from: { path: '^libs/', pathNot: API }, to: { path: API } },
    ...Object.entries(mayImport).map(([lib, allowed]) => ({
      name: `${lib}-imports`,
      from: { path: `^libs/${lib}/`, pathNot: API },
      to: { path: '^libs/', pathNot: [`^libs/(${[lib, ...openToAll, ...allowed].join('|')})/`, '\\.fixtures\\.ts$'] },
    })),
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    // Without `source`, `#lib` resolves into dist and the rules above see nothing.
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['source', 'import', 'node', 'default'] },
  },
};
