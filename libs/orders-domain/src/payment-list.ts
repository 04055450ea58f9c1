import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { cursorParts, Database, withinSql } from '#database';
import {
  amount,
  formatMinor,
  instant,
  isReference,
  isWithin,
  pageOf,
  PAYMENT_STATES,
  Refusal,
  type AccountLimit,
  type Page,
  type PageRequest,
  type ViewOf,
} from '#kernel';
import { PAYMENT_SUBJECT } from './rules/cases.js';
import {
  idStartsOf,
  idsUnderSql,
  isPart,
  referenceFitsSql,
  startsWithSql,
  subjectsWithEmailSql,
  type Search,
} from './search/search.js';

export const paymentSchema = z.object({
  account: z.string(),
  id: z.string(),
  order: z.string().nullable(),
  status: z.enum(PAYMENT_STATES),
  currency: z.string(),
  captured: amount,
  capturedAt: instant.nullable(),
  suspense: amount.describe('What it holds in suspense now.'),
  caseId: z.string().nullable().describe('Its oldest open case.'),
});
export type PaymentRecord = ViewOf<typeof paymentSchema>;

// $1 is the caller's accounts. A payment is shown without an order or a case that is outside them.
const IS_ORDER_WITHIN = withinSql('$1', 'p.account', 'p.order_reference');
const COLUMNS = `account, id, CASE WHEN ${IS_ORDER_WITHIN} THEN order_reference END AS "order", state AS status, currency,
  captured, captured_at AS "capturedAt", suspense, (SELECT min(id) FROM (
    SELECT id FROM published_open_cases WHERE scope = ${PAYMENT_SUBJECT.sql({ account: 'p.account', paymentId: 'p.id' })}
    OFFSET 0) c WHERE ${IS_ORDER_WITHIN}) AS "caseId"`;

/** No index holds the parts of the reference that a payment names, so the newest open cases are read for them. */
const MOST_CASES_READ = 5000;

const NAMED_IN_CASES = `
  SELECT payment_id FROM (SELECT * FROM published_open_cases ORDER BY id DESC LIMIT ${MOST_CASES_READ}) newest
  WHERE kind = 'unknown_order' AND ${referenceFitsSql('order_reference', '$3::text', '$7::boolean')}`;

/** Reads payments by themselves, as one may have no order. */
@Injectable()
export class PaymentList {
  constructor(private readonly database: Database) {}

  async get(account: string, id: string, accounts: AccountLimit): Promise<PaymentRecord> {
    const [row] =
      [account, id].every(isReference) && isWithin(accounts, account)
        ? await this.database.query<PaymentRecord>(`SELECT ${COLUMNS} FROM payments p WHERE (account, id) = ($2, $3)`, [
            accounts,
            account,
            id,
          ])
        : [];
    if (!row) throw paymentNotFound();
    return present(row);
  }

  /** Those that have no order, by id. The reference that one names finds it too. */
  async unmatched(
    search: Search,
    { limit, cursor }: PageRequest,
    accounts: AccountLimit,
  ): Promise<Page<PaymentRecord>> {
    const offset = BigInt(cursorParts(cursor, 1)[0] ?? 0);
    const unmatched = `order_reference IS NULL AND ${withinSql('$1', 'account')}`;
    const rows = await this.database.query<PaymentRecord>(
      `WITH given AS MATERIALIZED (
         SELECT $2::text[] || ARRAY(SELECT subject FROM facts WHERE order_reference = ANY ($2) AND subject IS NOT NULL)
                           || ARRAY(${subjectsWithEmailSql('$3::text')}) || ARRAY(${NAMED_IN_CASES}) AS names
       )
       SELECT ${COLUMNS} FROM (
         SELECT * FROM payments
         WHERE id = ANY (${idsUnderSql('(SELECT names FROM given)::text[]')}) AND ${unmatched}
         UNION
         SELECT found.* FROM unnest($4::text[]) start, LATERAL (
           SELECT * FROM payments WHERE ${startsWithSql('id', 'start')} AND ${unmatched}
           ORDER BY id, account LIMIT $5::bigint + $6::bigint) found
         ORDER BY id, account LIMIT $5 OFFSET $6) p
       ORDER BY id, account`,
      [accounts, search.names, search.text.trim(), idStartsOf(search), limit + 1, offset, isPart(search)],
    );
    return pageOf(rows, limit, () => String(offset + BigInt(limit)), present);
  }
}

export function paymentNotFound(): Refusal {
  return new Refusal('not_found', 'payment_not_found', 'This account has no payment with this id.');
}

function present(row: PaymentRecord): PaymentRecord {
  const { captured, suspense, currency } = row;
  return { ...row, captured: formatMinor(captured, currency), suspense: formatMinor(suspense, currency) };
}
