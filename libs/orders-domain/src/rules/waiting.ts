import type { CaseKind } from '#review';
import type { AssessedPayment } from './assess.js';
import { hasWaited, saleOf } from './new-orders.js';

/** The reconciler normally ends a wait sooner. This limit stops an old payment from starting one. */
const LONGEST_WAIT_MS = 60_000;

const EXPLICABLE: readonly CaseKind[] = ['unknown_order', 'amount_mismatch', 'overpayment', 'reference_mismatch'];

/** Whether to hold a case back, because a checkout's event that would explain the payment is probably on its way. */
export function awaitsCheckout(assessed: AssessedPayment, kind: CaseKind, now: Date): boolean {
  const { payment, owner, unknownOrders } = assessed;
  if (payment.state !== 'captured' || !payment.capture || payment.decisions.length > 0 || hasWaited(payment))
    return false;
  if (now.getTime() - payment.capture.recordedAt.getTime() >= LONGEST_WAIT_MS) return false;
  const mayHaveCheckout =
    unknownOrders === 'create' ||
    payment.viaCheckout ||
    payment.checkouts.length + payment.completed.length > 0 ||
    (owner?.history.attempts.some(({ referenceKind }) => referenceKind === 'checkout') ?? false);
  if (!mayHaveCheckout) return false;
  // A capture can arrive before the authorisation that shows it was in time.
  if (kind === 'late_payment')
    return owner!.history.cancellationArrival === undefined && !payment.startKnown && !payment.free;
  if (!EXPLICABLE.includes(kind)) return false;
  const allReceived = payment.completed.length > 0 && payment.firsthand && payment.chainComplete;
  const mayBelongToSession = payment.completed.at(-1)?.sale === 'unless_linked';
  return !allReceived || mayBelongToSession || (saleOf(assessed) !== undefined && payment.weakReferences.length > 0);
}
