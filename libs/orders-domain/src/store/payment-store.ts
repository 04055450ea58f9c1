import { Injectable } from '@nestjs/common';
import { column, sql, together, unnested, type Tx } from '#database';
import type { PaymentSummary } from '../rules/decide.js';
import type { Subject } from './fact-store.js';

@Injectable()
export class PaymentStore {
  /** Replaces the rows of `stale`, which may have had one, with `payments`. */
  async replace(tx: Tx, stale: readonly Subject[], payments: readonly PaymentSummary[]): Promise<void> {
    await together([
      stale.length > 0 &&
        sql(
          tx,
          'DELETE FROM payments p USING unnest($1::text[], $2::text[]) s (account, id) WHERE (p.id, p.account) = (s.id, s.account)',
          [column.text(stale, (subject) => subject.account), column.text(stale, (subject) => subject.id)],
        ),
      payments.length > 0 &&
        sql(
          tx,
          `INSERT INTO payments (account, id, order_reference, state, currency, captured, captured_at, suspense,
                                 waiting_for, conflicting)
           SELECT ${unnested(1, 'text text text text text bigint timestamptz bigint text boolean')}`,
          [
            column.text(payments, (payment) => payment.account),
            column.text(payments, (payment) => payment.id),
            column.text(payments, (payment) => payment.orderReference),
            column.text(payments, (payment) => payment.state),
            column.text(payments, (payment) => payment.currency),
            column.bigint(payments, (payment) => payment.capturedMinor),
            column.time(payments, (payment) => payment.capturedAt),
            column.bigint(payments, (payment) => payment.suspenseMinor),
            column.text(payments, (payment) => payment.waitingFor),
            column.boolean(payments, (payment) => payment.conflicting),
          ],
        ),
    ]);
  }
}
