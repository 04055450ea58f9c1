// Usage: node scripts/test.js PROJECT[,PROJECT] [jest's arguments]
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildAll, buildConsole, run, setUp } from './set-up.js';

const [projects, ...jestArguments] = process.argv.slice(2);
await setUp();
process.env.PAIDONCE_TEST_BUILT = 'yes';
if (projects === 'console') await buildConsole();
// These tests pack the package.
if (projects === 'infra') await buildAll();

const directory = mkdtempSync(join(tmpdir(), 'paidonce-results-'));
const resultsFile = join(directory, 'results.json');
process.exitCode = await run(process.execPath, [
  // The tests mostly wait, so V8's background compiling and collecting would only take cores from the servers.
  '--no-opt',
  '--liftoff-only',
  '--single-threaded-gc',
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
