import { sql } from '#database';
import { guideTo, type CaseKind } from '#review';
import type { NoticeSource } from './notices.js';
import { money, words } from './words.js';

interface CaseRow {
  readonly id: string;
  readonly kind: CaseKind;
  readonly summary: string;
  readonly account: string | null;
  readonly order: string | null;
  readonly amount: string | null;
  readonly currency: string | null;
}

export const CASE_NOTICES: NoticeSource = {
  kind: 'case',
  topic: 'cases',
  afterSeconds: 60,
  waiting: 'SELECT id::text AS key, id AS item, opened_at AS since FROM published_open_cases',
  async describe(tx, ids) {
    const cases = await sql<CaseRow>(
      tx,
      `SELECT id, kind, summary, account, order_reference AS "order", amount, currency
       FROM published_open_cases WHERE id = ANY ($1::bigint[]) ORDER BY id`,
      [ids],
    );
    return cases.map(({ id, kind, summary, account, order, amount, currency }) => {
      const details = [
        amount && `Amount: ${money(amount, currency!)}`,
        account && `Account: ${account}`,
        order && `Order: ${order}`,
      ].filter(Boolean);
      return {
        title: `Case ${id} needs a person: ${words(kind)}`,
        lines: details.length > 0 ? [summary, details.join(' · ')] : [summary],
        advice: guideTo(kind).advice,
        path: `/cases/${id}`,
      };
    });
  },
  summarize: (count) => ({
    title: `${count} cases need a person`,
    advice: 'Look for one cause first. Each case says what to do, and those of one kind can be resolved together.',
    path: '/cases?status=open',
  }),
};
