const { createRequire, isBuiltin } = require('node:module');
const { isRegExp } = require('node:util/types');
const { default: Runtime } = require('jest-runtime');

const LOADED_BY_JEST = /^([.#/]|@jest\/)/;
/** For processes.ts, whose own variables last for one test file. */
const idleProcesses = [];

// A literal in a test is made by the RegExp of the test's own context, and packages must accept it.
Object.defineProperty(RegExp, Symbol.hasInstance, { value: isRegExp, configurable: true });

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

  requireModuleOrMock(from, name) {
    return LOADED_BY_JEST.test(name) || isBuiltin(name)
      ? super.requireModuleOrMock(from, name)
      : createRequire(from)(name);
  }
};
