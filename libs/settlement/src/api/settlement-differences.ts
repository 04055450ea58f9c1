import { Injectable } from '@nestjs/common';
import type { Act } from '#acts';
import type { Tx } from '#database';
import { compare, groupBy, Refusal } from '#kernel';
import { defineCaseKinds } from '#review';
import { CaseHandlers, type CaseHandler, type Refusals, type Resolution } from '#review/api';
import { SETTLEMENT_SUBJECTS, type SettlementSubject } from '../case-subjects.js';
import { SettlementCases, type SettlementCase } from '../settlement-cases.js';

/** The differences that lie in one line, and so give a person something to book. */
const LINE_CAUSES = ['unknown_movement', 'amount_differs', 'unknown_type'];

const KINDS = defineCaseKinds({
  settlement_difference: {
    isDifference: true,
    advice: "Compare with the provider's report. Import what is missing, then recheck.",
    decisions: ({ cause }) => (LINE_CAUSES.includes(cause) ? ['accept', 'book'] : []),
  },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}

@Injectable()
export class SettlementDifferences implements CaseHandler<SettlementSubject> {
  constructor(
    handlers: CaseHandlers,
    private readonly settlement: SettlementCases,
  ) {
    handlers.register(SETTLEMENT_SUBJECTS, this);
  }

  async recheck(tx: Tx, cases: readonly SettlementCase[], act: Act): Promise<void> {
    // In order of account, or two such acts deadlock.
    const byAccount = [...groupBy(cases, ({ account }) => account!)].sort(([a], [b]) => compare(a, b));
    for (const [account, own] of byAccount) await this.settlement.recheck(tx, account, own, act.source);
  }

  async decide(tx: Tx, cases: readonly SettlementCase[], { ledgerAccount }: Resolution, act: Act): Promise<Refusals> {
    const refusals = new Map<string, Refusal>();
    for (const item of cases) {
      await this.settlement.accept(tx, item, act.source, ledgerAccount).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        refusals.set(item.id, error);
      });
    }
    return refusals;
  }

  revoke(tx: Tx, resolved: SettlementCase, act: Act): Promise<void> {
    return this.settlement.revoke(tx, resolved, act.source);
  }
}
