import { inPages, isRowId, Rows, sql, type Tx } from '#database';
import { formatMinor } from '#kernel';
import type { Change, Resent, State } from './effect.js';

const TARGETS = new Rows<{ type: string; id: string }>([
  ['type', 'text', ({ type }) => type],
  ['id', 'text', ({ id }) => id],
]);

// While an act runs, triggers note how each row stood before it was first touched. So no act can forget to report a
// change, and one that is rolled back to a savepoint is forgotten with it.

/** What the SQL function `act_state` makes of a row. Amounts are in minor units. */
interface StoredState extends Omit<State, 'amounts'>, Pick<Change, 'name' | 'about' | 'order'> {
  readonly amounts?: Readonly<Record<string, string | null>>;
}

interface ChangeRow {
  readonly type: string;
  readonly id: string;
  readonly before: StoredState | null;
  readonly after: StoredState | null;
  readonly named: boolean;
}

const NUMBERED = ['case', 'bank-line', 'payout', 'import', 'receipt'];
/** The file comes first, so that no cut of a long list loses it. */
const SHOWN_ORDER = ['import', 'receipt', 'bank-line', 'case', 'order', 'payout'];

export async function startChangeLog(tx: Tx): Promise<void> {
  await sql(tx, `SELECT set_config('paidonce.in_act', 'on', true)`);
}

/** Puts these, such as `case:12` or `order:A-1`, in the act's effect even if they stay as they are. */
export async function showInEffect(tx: Tx, targets: readonly string[]): Promise<void> {
  const known = [...new Set(targets)].flatMap((target) => {
    const [, type = '', id = ''] = /^([^:]+):(.+)$/s.exec(target) ?? [];
    return type === 'order' || (NUMBERED.includes(type) && isRowId(id)) ? { type, id } : [];
  });
  if (known.length === 0) return;
  await sql(
    tx,
    `INSERT INTO act_changes (type, id, before, named)
     SELECT type, id, before, true FROM (${TARGETS.select}) t, act_state_of(type, id) before
     WHERE before IS NOT NULL ON CONFLICT (xact, type, id) DO UPDATE SET named = true`,
    TARGETS.values(known),
  );
}

export async function* loggedChanges(tx: Tx): AsyncIterable<Change[]> {
  const text = `SELECT type, id, before, act_state_of(type, id) AS after, named FROM act_changes
    WHERE xact = (SELECT pg_current_xact_id()) AND type = $1 AND id > $2 ORDER BY id LIMIT $3`;
  for (const type of SHOWN_ORDER) {
    for await (const rows of inPages<ChangeRow>((last, limit) => sql(tx, text, [type, last?.id ?? '', limit]))) {
      yield rows.flatMap(changeOf);
    }
  }
}

export function loggedDeliveries(tx: Tx): AsyncIterable<Resent[]> {
  const text = `SELECT before FROM act_changes
    WHERE xact = (SELECT pg_current_xact_id()) AND type = 'delivery' AND id > $1 ORDER BY id LIMIT $2`;
  return inPages(async (last, limit) =>
    (await sql<{ before: Resent }>(tx, text, [last?.id ?? '', limit])).map(({ before }) => before),
  );
}

export async function endChangeLog(tx: Tx): Promise<void> {
  await sql(tx, 'DELETE FROM act_changes WHERE xact = (SELECT pg_current_xact_id())');
  await sql(tx, `SELECT set_config('paidonce.in_act', 'off', true)`);
}

function changeOf({ type, id, named, ...stored }: ChangeRow): Change | [] {
  const [before, after] = [stateOf(stored.before), stateOf(stored.after)];
  if (!named && JSON.stringify(before) === JSON.stringify(after)) return [];
  const { name = null, about = null, order = null } = (stored.after ?? stored.before)!;
  return { type, id, name, about, order, before, after };
}

function stateOf(stored: StoredState | null): State | null {
  if (!stored) return null;
  const { status, detail = null, currency = null } = stored;
  const amounts = Object.entries(stored.amounts ?? {}).flatMap(([name, minor]) =>
    minor !== null && currency ? [[name, formatMinor(minor, currency)] as const] : [],
  );
  return { status, detail, currency, amounts: Object.fromEntries(amounts) };
}
