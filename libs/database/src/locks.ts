import { column } from './columns.js';
import { sql, type Tx } from './sql.js';

/** The first key of each kind of two-key advisory lock. The ledger's SQL functions use 2 for periods. */
export const LOCK_SPACES = {
  migrations: 1,
  periods: 2,
  orders: 3,
  imports: 4,
  bankMatching: 5,
  settlement: 6,
  notifications: 7,
  erasures: 8,
} as const;

/** The second key for a name, by FNV-1a. Two names with one key only wait for each other. */
export function lockKeyOf(name: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash;
}

const LOCK_CALLS = {
  exclusive: 'count(pg_advisory_xact_lock($1, key)) >= 0',
  shared: 'count(pg_advisory_xact_lock_shared($1, key)) >= 0',
  try: 'bool_and(pg_try_advisory_xact_lock($1, key))',
};

/** Until the transaction ends, and in order of key, or two callers deadlock. False only if `try` met a lock that is held. */
export async function lockNames(
  tx: Tx,
  space: number,
  names: readonly string[],
  mode: keyof typeof LOCK_CALLS,
): Promise<boolean> {
  if (names.length === 0) return true;
  const keys = names.map(lockKeyOf).sort((a, b) => a - b);
  const text = `SELECT ${LOCK_CALLS[mode]} AS locked FROM unnest($2::int[]) key`;
  const [row] = await sql<{ locked: boolean }>(tx, text, [space, column.int(keys, (key) => key)]);
  return row!.locked;
}
