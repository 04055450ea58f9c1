import { z } from 'zod';
import { amount as decimal, formatMinor, type Money } from '#kernel';
import type { EventData, NewEvent } from '#outbox';
import { caseKindSchema } from './case-kinds.js';
import type { CaseKind } from './case.entity.js';

/** A case as events carry it. */
export const eventCaseSchema = z.object({
  id: z.string(),
  kind: caseKindSchema,
  status: z.enum(['open', 'resolved']),
  summary: z.string(),
  account: z.string().nullable(),
  order: z.string().nullable(),
  amount: decimal.nullable(),
  currency: z.string().nullable(),
});
type EventCase = z.input<typeof eventCaseSchema>;

interface Announced {
  readonly id: string;
  readonly kind: CaseKind;
  readonly summary: string;
  readonly account?: string | null;
  readonly orderReference?: string | null;
  readonly amount?: Money;
}

export interface ResolvedRow extends Omit<Announced, 'amount'> {
  readonly minor: string | null;
  readonly currency: string | null;
  readonly resolution: string;
}

export const RESOLVED_COLUMNS =
  'id, kind, summary, account, order_reference AS "orderReference", amount AS minor, currency, resolution';

/** An event about a failed delivery could fail in turn. */
const isAnnounced = ({ kind }: { kind: CaseKind }): boolean => kind !== 'delivery_failed';

function caseData(
  { id, kind, summary, account, orderReference, amount }: Announced,
  status: EventCase['status'],
): EventCase {
  return {
    id,
    kind,
    status,
    summary,
    account: account ?? null,
    order: orderReference ?? null,
    amount: amount ? formatMinor(amount.minor, amount.currency) : null,
    currency: amount?.currency ?? null,
  };
}

function placeOf({ account, orderReference }: Announced): Pick<NewEvent, 'account' | 'orderReference'> {
  return { account: account ?? undefined, orderReference: orderReference ?? undefined };
}

export function openedEvents(cases: readonly (Announced & { readonly order?: EventData })[]): NewEvent[] {
  return cases.filter(isAnnounced).map(({ order, ...item }) => {
    const opened = caseData(item, 'open');
    const permanent = { case: opened, order: order?.permanent ?? null };
    const personal = order?.personal && { case: opened, order: order.personal };
    return { type: 'case.opened', ...placeOf(item), data: { permanent, personal } };
  });
}

export function resolvedEvents(rows: readonly ResolvedRow[]): NewEvent[] {
  return rows.filter(isAnnounced).map(({ minor, currency, resolution, ...item }) => {
    const amount = minor === null ? undefined : { minor: BigInt(minor), currency: currency! };
    const permanent = { case: { ...caseData({ ...item, amount }, 'resolved'), resolution } };
    return { type: 'case.resolved', ...placeOf(item), data: { permanent } };
  });
}
