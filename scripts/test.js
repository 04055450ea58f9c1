// Usage: node scripts/test.js PROJECT[,PROJECT] [jest's arguments]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildAll, buildConsole, run, setUp } from './set-up.js';

/** For jest and the servers that the tests start. Between them they leave no core free for V8's background work. */
const V8_FLAGS = [
  '--liftoff-only',
  '--single-threaded-gc',
  '--no-incremental-marking',
  '--no-memory-reducer',
  '--no-flush-bytecode',
  '--min-semi-space-size=16',
  '--initial-old-space-size=100',
  // Node 20 has only the costly optimiser, which pays for the hottest code alone. Later versions lack these flags.
  ...(process.version.startsWith('v20.')
    ? ['--ticks-before-optimization=20', '--max-bytecode-size-for-early-opt=0']
    : []),
];

const [projects, ...jestArguments] = process.argv.slice(2);
// On Linux, a process that is woken then waits for the running one's turn to end, which saves a third of all switches.
// Every process of the run inherits this. Where there is no `chrt`, the tests only take a little longer.
spawnSync('chrt', ['--batch', '--pid', '0', String(process.pid)]);
await setUp();
process.env.PAIDONCE_TEST_BUILT = 'yes';
process.env.PAIDONCE_TEST_V8_FLAGS = JSON.stringify(V8_FLAGS);
if (projects === 'console') await buildConsole();
// These tests pack the package.
if (projects === 'infra') await buildAll();

const directory = mkdtempSync(join(tmpdir(), 'paidonce-results-'));
const resultsFile = join(directory, 'results.json');
process.exitCode = await run(process.execPath, [
  ...V8_FLAGS,
  'node_modules/jest/bin/jest.js',
  ...jestArguments,
  '--json',
  `--outputFile=${resultsFile}`,
  '--selectProjects',
  ...projects.split(','),
]);

if (existsSync(resultsFile)) {
  const results = JSON.parse(readFileSync(resultsFile, 'utf8'));
  // A suite that cannot even load has no tests to fail, so it counts as one.
  console.log(`${results.numPassedTests} passed, ${results.numFailedTests + results.numRuntimeErrorTestSuites} failed`);
}
rmSync(directory, { recursive: true });
