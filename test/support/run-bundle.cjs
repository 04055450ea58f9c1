// Usage: node run-bundle.cjs BUNDLE [paidonce's arguments]
// Without arguments it runs one command after another, each given as a line of JSON on standard input.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { wrap } = require('node:module');
const { createInterface } = require('node:readline');
const { Script } = require('node:vm');

const SAVE_AFTER_MS = 3000;
const FIRST_MARK = 0xf700;
const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'];
const [bundle] = process.argv.splice(2, 1);
const cache = `${bundle}.compiled`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(wrap(readFileSync(bundle, 'latin1')), { filename: bundle, cachedData });

// The first server that lasts a while saves what V8 has compiled by then.
function save() {
  if (existsSync(cache)) return;
  writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
  renameSync(`${cache}.${process.pid}`, cache);
}

function run(args) {
  process.argv.splice(2, Infinity, ...args);
  if (!cachedData && args[0] === 'serve') setTimeout(save, SAVE_AFTER_MS).unref();
  void exports.main();
}

function runNext(line) {
  const { args, cwd, env } = JSON.parse(line);
  for (const signal of SIGNALS) process.removeAllListeners(signal);
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  // A command has ended when Node would exit: with nothing left open.
  process.stdin.unref();
  process.once('beforeExit', (code) => {
    // A signal that was meant for the command may still be on its way.
    for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, () => undefined);
    for (const stream of [process.stdout, process.stderr]) stream.write(String.fromCharCode(FIRST_MARK + code));
    process.exitCode = 0;
    process.stdin.ref();
  });
  run(args);
}

script.runInThisContext()(exports, require, module);
if (process.argv.length > 2) run(process.argv.slice(2));
else createInterface({ input: process.stdin }).on('line', runNext);
