import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { GroupCommit } from './group-commit.js';

interface Item {
  readonly request: number;
  readonly place: number;
}

const LIMITS = { weigh: () => 1, maxPerCommit: 10, maxWaiting: 1000 };

/** Sends requests of those sizes, one in each turn of the event loop. Commits last those numbers of turns. */
async function send(sizes: number[], turns: number[], worthASecondCommit?: number) {
  const committed: Item[] = [];
  let [started, inFlight, mostInFlight] = [0, 0, 0];
  const commits = new GroupCommit(
    async (items: Item[]) => {
      mostInFlight = Math.max(mostInFlight, ++inFlight);
      for (let left = turns[started++ % turns.length]!; left > 0; left--) await setImmediate();
      inFlight--;
      committed.push(...items);
      return items;
    },
    { ...LIMITS, worthASecondCommit },
  );
  const sent: Item[] = [];
  const results: Promise<Item>[] = [];
  for (const [request, size] of sizes.entries()) {
    const items = Array.from({ length: size }, (_, place) => ({ request, place }));
    sent.push(...items);
    results.push(...items.map((item) => commits.submit(item)));
    await setImmediate();
  }
  expect(await Promise.all(results)).toEqual(sent);
  return { sent, committed, mostInFlight };
}

it('runs a second commit beside a slow one only if enough waits, and it is allowed', async () => {
  expect(await send([1, 0, 0, 4], [9], 4)).toMatchObject({ mostInFlight: 2 });
  expect(await send([1, 0, 0, 3], [9], 4)).toMatchObject({ mostInFlight: 1 });
  expect(await send([1, 0, 0, 9], [9])).toMatchObject({ mostInFlight: 1 });
});

it("commits each item once, and a request's items in their order, however long each commit takes", async () => {
  const counts = (max: number) => fc.array(fc.nat(max), { minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(counts(25), counts(8), async (sizes, turns) => {
    const { sent, committed, mostInFlight } = await send(sizes, turns, 3);
    expect(committed.toSorted((a, b) => a.request - b.request)).toEqual(sent);
    expect(mostInFlight).toBeLessThanOrEqual(2);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
