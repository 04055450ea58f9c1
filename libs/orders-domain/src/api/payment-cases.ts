import { Injectable } from '@nestjs/common';
import type { Act } from '#acts';
import { accountWithin, type Tx } from '#database';
import { Refusal } from '#kernel';
import { RecheckByQuery, targetOf } from '#reconciliation/api';
import type { CaseAbout, MoneyAction } from '#review';
import { CaseHandlers, type CaseHandler, type Refusals, type Resolution } from '#review/api';
import type { Fact } from '../facts.js';
import { OrderBooks } from '../order-books.js';
import { orderNotFound } from '../rules/admission.js';
import { PAYMENT_SUBJECT } from '../rules/cases.js';
import { OrderRow } from '../store/order.entity.js';
import './payment-case-kinds.js';

type PaymentCase = CaseAbout<typeof PAYMENT_SUBJECT>;

/** A decision on a payment is one more fact about it, so it passes the same guards as the provider's facts. */
@Injectable()
export class PaymentCases implements CaseHandler<typeof PAYMENT_SUBJECT> {
  constructor(
    handlers: CaseHandlers,
    private readonly books: OrderBooks,
    private readonly questions: RecheckByQuery,
  ) {
    handlers.register([PAYMENT_SUBJECT], this);
  }

  async recheck(tx: Tx, cases: readonly PaymentCase[], act: Act): Promise<void> {
    await this.decideAgain(tx, cases, act);
    await this.questions.recheck(tx, cases);
  }

  async decide(
    tx: Tx,
    cases: readonly PaymentCase[],
    resolution: Resolution<Exclude<MoneyAction, 'book'>>,
    act: Act,
  ): Promise<Refusals> {
    const { accounts } = act.actor;
    if (accounts && resolution.order !== undefined && !(await isOrderWithin(tx, resolution.order, accounts))) {
      return new Map(cases.map(({ id }) => [id, orderNotFound()]));
    }
    return this.apply(tx, cases, act, ({ id, subject, amountMinor, currency }) => ({
      kind: 'decision',
      paymentId: subject.paymentId,
      decisionId: decisionId(id, act.id),
      state: resolution.action,
      orderReference: resolution.order,
      amount: { minor: BigInt(amountMinor!), currency: currency! },
      transferReference: resolution.reference,
    }));
  }

  async revoke(tx: Tx, resolved: PaymentCase, act: Act): Promise<void> {
    const refusals = await this.apply(tx, [resolved], act, ({ id, subject, resolutionActId }) => ({
      kind: 'revocation',
      paymentId: subject.paymentId,
      decisionId: decisionId(id, resolutionActId!),
    }));
    if (refusals.size > 0) throw refusals.get(resolved.id)!;
  }

  restored(tx: Tx, restored: PaymentCase, act: Act): Promise<void> {
    return this.decideAgain(tx, [restored], act);
  }

  /** The rules know nothing of a case that the reconciler opened, and would close it. */
  private async decideAgain(tx: Tx, cases: readonly PaymentCase[], act: Act): Promise<void> {
    const fromRules = cases.filter((item) => !targetOf(item));
    await this.apply(tx, fromRules, act, ({ subject }) => ({
      kind: 'inquiry',
      paymentId: subject.paymentId,
      state: 'rechecked',
    }));
  }

  private async apply(
    tx: Tx,
    cases: readonly PaymentCase[],
    { source }: Act,
    factFor: (item: PaymentCase) => Fact,
  ): Promise<Map<string, Refusal>> {
    const facts = cases.map((item) => ({ account: item.subject.account, fact: factFor(item), source }));
    const { admissions } = await this.books.applyFacts(tx, facts);
    return new Map(
      admissions.flatMap((admission, index) => (admission instanceof Refusal ? [[cases[index]!.id, admission]] : [])),
    );
  }
}

function isOrderWithin(tx: Tx, reference: string, accounts: readonly string[]): Promise<boolean> {
  return tx.existsBy(OrderRow, { reference, account: accountWithin(accounts) });
}

function decisionId(caseId: string, actId: string): string {
  return `case-${caseId}-act-${actId}`;
}
