// Node spends two seconds on finding and compiling the program's modules, and the tests start it hundreds of times.
// So they start the same built files joined into one, through run-bundle.cjs.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { PROGRAM } from '../../scripts/set-up.js';

/** Each module still finds its files beside its own path, and what it requires comes from the bundle too. */
function keepPaths(code, path) {
  if (!/import\.meta|__dirname/.test(code)) return undefined;
  return code
    .replaceAll('const require = createRequire(import.meta.url);', '')
    .replaceAll('createRequire(import.meta.url)(', 'require(')
    .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path)))
    .replace(/(?<!(?:const|let|var) )\b__dirname\b/g, JSON.stringify(dirname(path)));
}

/** V8 keeps compiled code only for a plain script, which cannot await at the top, and only while no flag changes. */
function asPlainScript(main) {
  return `export async function main() {${main.replace(/^(#!|.*setFlagsFromString).*/gm, '')}\n}`;
}

/** One other character would double the source in memory, and the time to read it. */
function asAscii(code) {
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export async function bundleProgram(directory) {
  const file = join(directory, 'paidonce.cjs');
  const transform = (code, path) => (path === PROGRAM ? asPlainScript(code) : keepPaths(code, path));
  await build({
    input: PROGRAM,
    platform: 'node',
    external: ['@node-rs/argon2'],
    treeshake: false,
    // It would list each optional package that Nest and TypeORM look for.
    logLevel: 'silent',
    plugins: [{ name: 'paidonce', transform }],
    output: { file, format: 'cjs', codeSplitting: false, dynamicImportInCjs: false, keepNames: true, comments: false },
  });
  writeFileSync(file, asAscii(readFileSync(file, 'utf8')));
  return file;
}
