import { Injectable } from '@nestjs/common';
import type { Tx } from '#database';
import { isAboutPayment, type RoutedFact } from '#kernel';
import { OrderBooks } from '#orders-domain';
import { BalanceFacts } from '#settlement';
import { ReceiptEraser } from './receipt-eraser.js';

/** Hands each of a provider's facts to its owner. */
@Injectable()
export class FactRouter {
  constructor(
    private readonly books: OrderBooks,
    private readonly balanceFacts: BalanceFacts,
    private readonly eraser: ReceiptEraser,
  ) {}

  /** Returns the payment facts that were new to us, and the `subjectKey`s among theirs whose customer is erased. */
  async apply(tx: Tx, facts: readonly RoutedFact[]): Promise<{ added: RoutedFact[]; erased: ReadonlySet<string> }> {
    const ofPayments = facts.filter(isAboutPayment);
    const { admissions, erased, newlyErased } = await this.books.applyFacts(tx, ofPayments);
    if (newlyErased.length > 0) await this.eraser.eraseEarlier(tx, newlyErased);
    if (ofPayments.length < facts.length) await this.balanceFacts.apply(tx, facts);
    return { added: ofPayments.filter((_, index) => admissions[index] === 'added'), erased };
  }
}
