const { default: Sequencer } = require('@jest/test-sequencer');

/** A long file that began late would end the run alone. Jest knows no file's time in a new checkout. */
const LONGEST = ['inbox/crashes', 'conformance/', 'upgrade/', 'sandbox/', 'orders/any-order', 'erasure/', 'providers/'];
/** These mostly wait for leases and timeouts. Several at once would leave a core idle. */
const WAITING = ['reconciliation/', 'database/', 'notifications/', 'server/', 'settings/', 'outbox/'];

const placeIn = (names, { path }) => [...names.map((name) => path.includes(`/test/${name}`)), true].indexOf(true);
const inOrderOf = (names, tests) => tests.sort((a, b) => placeIn(names, a) - placeIn(names, b));

/** Merges the lists so that each is spread over the whole. */
function interleave(...lists) {
  const placed = lists.flatMap((list) => list.map((test, index) => ({ test, at: index / list.length })));
  return placed.sort((a, b) => a.at - b.at).map(({ test }) => test);
}

module.exports = class extends Sequencer {
  sort(tests) {
    const [unit, waiting, busy] = [[], [], []];
    for (const test of super.sort(tests)) {
      if (!test.path.includes('.e2e-')) unit.push(test);
      else (placeIn(WAITING, test) < WAITING.length ? waiting : busy).push(test);
    }
    // Unit specs are the shortest, so they fill the end.
    return [...interleave(inOrderOf(LONGEST, busy), inOrderOf(WAITING, waiting)), ...unit];
  }
};
