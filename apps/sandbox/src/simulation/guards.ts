import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

type Edit = readonly [file: string, find: RegExp, replacement: string];

/** How to cut each guard out of the built program. The product itself has no switch for any of them. */
export const GUARDS: Record<string, readonly Edit[]> = {
  'commit-before-ack': [
    [
      'libs/ingress/src/ingress.js',
      /this\.writer\.store\(/,
      '((arrival) => (this.writer.store(arrival).catch(() => {}), {}))(',
    ],
  ],
  'lease-fence': [['libs/inbox/src/work-queue.js', /result\.held === null/, 'true']],
  // Each key becomes a plain index, so that only the refusal goes.
  'unique-key': [
    [
      'migrations/030-ledger.js',
      /CONSTRAINT booked_once UNIQUE (\(.*?\)),(.*?\n {4}\);)/s,
      '$2 CREATE INDEX ON entries $1;',
    ],
    ['migrations/040-outbox.js', /UNIQUE INDEX paid_once/, 'INDEX'],
    [
      'migrations/070-orders.js',
      /,\s+CONSTRAINT known_once UNIQUE NULLS NOT DISTINCT(.*?\))\s+\);/s,
      '); CREATE INDEX ON facts $1;',
    ],
    ['migrations/140-selling.js', /, DROP CONSTRAINT known_once;.*?UNIQUE INDEX known_once/s, '; CREATE INDEX'],
    ['migrations/070-orders.js', /,\s+PRIMARY KEY (\(id, account\))\s+\);/, '); CREATE INDEX ON payments $1;'],
  ],
  'order-lock': [['libs/orders-domain/src/store/linked-orders-loader.js', /first \? 'exclusive' : 'try'/g, "'shared'"]],
  'version-check': [['libs/orders-domain/src/store/order-store.js', /AND o\.version = n\.version - 1/, '']],
  'earliest-copy': [['libs/orders-domain/src/fact-admitter.js', /earlier && !addsTo\(earlier, fact\)/, 'earlier']],
  'day-correction': [['libs/ledger/src/ledger.js', /row\.movable(?= &&)/, 'false']],
  'kept-setting': [['libs/orders-domain/src/rules/assess.js', /pinnedPolicies\?\.get\(/, 'undefined?.get(']],
  'released-setting': [['migrations/140-selling.js', /THEN 'book' ELSE 'review'/, 'THEN NULL']],
  'fixed-settings': [['libs/database/src/installation.js', /await admit\(tx, config\);/, '']],
  'database-clock': [['libs/kernel/src/clock.js', /return offsetMs === undefined/, 'return true']],
  'connection-watchdog': [['libs/database/src/watchdog.js', /this\.loop\.wake\(\)/g, 'undefined']],
  'full-disk-outage': [['libs/database/src/failures.js', /\(08\|53\|/, '(08|']],
  'refusal-by-type': [
    ['libs/outbox/src/subscriber-sender.js', /health\.isReachable/, '!health.isDown'],
    ['libs/outbox/src/deliveries.js', /type <> 'order\.paid'/, 'false'],
  ],
};

/** These are cut from migrations that a released database has already had. */
export const GUARDS_IN_OLD_MIGRATIONS = ['unique-key'];

/** Copies the build in `root` to `directory`, without these guards. */
export function copyWithout(guards: readonly string[], root: string, directory: string): void {
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), join(directory, name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(directory, 'node_modules'));
  for (const guard of new Set(guards)) {
    for (const [file, find, replacement] of GUARDS[guard]!) {
      const path = join(directory, 'dist', file);
      const original = readFileSync(path, 'utf8');
      const edited = original.replace(find, replacement);
      if (edited === original) throw new Error(`The guard ${guard} is no longer in ${file} as ${String(find)}`);
      writeFileSync(path, edited);
    }
  }
}
