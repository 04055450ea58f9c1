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
