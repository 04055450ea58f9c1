import { availableParallelism } from 'node:os';

// Tests run as CommonJS: Fastify's plugins require() ESM-only packages, which jest's ESM mode refuses on Node 20.
const common = {
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/bench', '<rootDir>/examples', '<rootDir>/libs/client/dist'],
  testEnvironmentOptions: { customExportConditions: ['source', 'node'] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  runtime: '<rootDir>/test/support/jest-runtime.cjs',
  transform: {
    '\\.[jt]s$': [
      '@swc/jest',
      {
        module: { type: 'commonjs' },
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};

// Jest runs a project's set-up only if one of its tests is selected, so unit specs alone start at once.
const withDatabase = {
  ...common,
  globalSetup: '<rootDir>/test/support/global-setup.mjs',
  globalTeardown: '<rootDir>/test/support/global-teardown.mjs',
};

export default {
  testTimeout: 120_000,
  maxConcurrency: 12,
  // A worker with a large heap takes longer to exit than jest's half second.
  workerGracefulExitTimeout: 5000,
  testSequencer: '<rootDir>/test/support/jest-sequencer.cjs',
  // Tests wait much of the time, so there are more workers than cores. Each needs a PostgreSQL server to itself.
  maxWorkers: process.env.DATABASE_URL ? 1 : Math.min(availableParallelism() + 4, 8),
  projects: [
    { ...common, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs}/**/*.spec.ts'] },
    {
      ...withDatabase,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/**/*spec.ts', '<rootDir>/{apps,libs}/**/*.e2e-spec.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/(samples|infra|console)/'],
    },
    { ...withDatabase, displayName: 'samples', testMatch: ['<rootDir>/test/samples/**/*spec.ts'] },
    {
      ...withDatabase,
      displayName: 'console',
      testMatch: ['<rootDir>/test/console/**/*spec.ts'],
    },
    { ...withDatabase, displayName: 'infra', testMatch: ['<rootDir>/test/infra/**/*spec.ts'] },
  ],
};
