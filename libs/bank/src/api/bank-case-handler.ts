import { Injectable } from '@nestjs/common';
import type { Tx } from '#database';
import { defineCaseKinds, type CaseAbout } from '#review';
import { CaseHandlers, type CaseHandler } from '#review/api';
import { LINE_SUBJECT, PAYOUTS_SUBJECT, STATEMENTS_SUBJECT } from '../bank-cases.js';
import { BankMatcher } from '../bank-matcher.js';
import { POSSIBLE_REPEAT } from '../repeats/doubts.js';

const SUBJECTS = [LINE_SUBJECT, STATEMENTS_SUBJECT, PAYOUTS_SUBJECT];
type Subject = (typeof SUBJECTS)[number];

const KINDS = defineCaseKinds({
  bank_difference: {
    isDifference: true,
    advice: 'Compare with the bank statement. Import what is missing, or match the line by hand.',
    decisions: ({ evidence }) => (evidence.reason === POSSIBLE_REPEAT ? ['accept'] : []),
  },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}

@Injectable()
export class BankCases implements CaseHandler<Subject> {
  constructor(
    handlers: CaseHandlers,
    private readonly matcher: BankMatcher,
  ) {
    handlers.register(SUBJECTS, this);
  }

  recheck(tx: Tx, cases: readonly CaseAbout<Subject>[]): Promise<void> {
    return this.matcher.recheck(
      tx,
      cases.flatMap(({ subject }) => (subject.type === 'bank-statements' ? subject.bankAccount : [])),
      cases.flatMap(({ subject }) => (subject.type === 'bank-line' ? subject.id : [])),
    );
  }
}
