const { AsyncLocalStorage } = require('node:async_hooks');
const { createRequire, isBuiltin } = require('node:module');
const { isRegExp } = require('node:util/types');
const vm = require('node:vm');
const { default: Runtime } = require('jest-runtime');

const LOADED_BY_JEST = /^([.#/]|@jest\/)/;
/** For processes.ts, whose own variables last for one test file. */
const idleProcesses = [];

// A literal in a test is made by the RegExp of the test's own context, and packages must accept it.
Object.defineProperty(RegExp, Symbol.hasInstance, { value: isRegExp, configurable: true });

// Jest compiles each module, its own too, again for every test file. A script's compiled code serves any context.
const scripts = new Map();
const { compileFunction } = vm;
vm.compileFunction = (source, parameters, options) => {
  if (!options?.parsingContext) return compileFunction(source, parameters, options);
  const { filename, parsingContext } = options;
  if (scripts.get(filename)?.source !== source) {
    const script = new vm.Script(`(function (${parameters.join()}) {\n${source}\n})`, { filename, lineOffset: -1 });
    scripts.set(filename, { source, script });
  }
  return scripts.get(filename).script.runInContext(parsingContext);
};

// Jest leaves each test file's storage on. Every later promise would pay for them all, and they keep their files in memory.
const storages = new Set();
const run = Reflect.get(AsyncLocalStorage.prototype, 'run');
AsyncLocalStorage.prototype.run = function (...args) {
  storages.add(this);
  return run.apply(this, args);
};

/**
 * Leaves packages to Node, which loads each once for a worker. Jest would transform them all, and load them again for
 * every test file. So `jest.mock` does not reach a package.
 */
module.exports = class extends Runtime {
  constructor(config, environment, ...rest) {
    super(config, environment, ...rest);
    // A test's context has built-ins of its own. Packages test for these with `instanceof`, and keep metadata in Reflect.
    Object.assign(environment.global, { Date, Map, Reflect, Set, idleProcesses });
  }

  teardown() {
    for (const storage of storages) storage.disable();
    storages.clear();
    super.teardown();
  }

  requireModuleOrMock(from, name) {
    return LOADED_BY_JEST.test(name) || isBuiltin(name)
      ? super.requireModuleOrMock(from, name)
      : createRequire(from)(name);
  }
};
