import { capturedMinor, refundedMinor } from '../activity.js';
import { Timeline } from '../timeline.js';
import type { Change, Dispute, Payment } from '../truth.js';
import type { Resource, Resources } from './resources.js';

interface PaypalEvent {
  readonly id: string;
  readonly event_type: string;
  readonly [field: string]: unknown;
}

type Notice = readonly [eventType: string, resourceType: string, resource: Resource];

const CAPTURE_EVENTS = { pending: 'PENDING', captured: 'COMPLETED', failed: 'DECLINED', cancelled: 'DECLINED' };
const REFUND_EVENTS = { pending: 'REFUND.PENDING', succeeded: 'CAPTURE.REFUNDED', failed: 'REFUND.FAILED' };

/** Every event that the account has had, whether or not its webhook arrived. */
export class EventLog {
  private readonly all = new Timeline<PaypalEvent>();
  private readonly byType = new Map<string, Timeline<PaypalEvent>>();

  constructor(
    private readonly resources: Resources,
    private readonly newId: () => string,
  ) {}

  timeline(eventType: string | null): Timeline<PaypalEvent> {
    if (eventType === null) return this.all;
    if (!this.byType.has(eventType)) this.byType.set(eventType, new Timeline());
    return this.byType.get(eventType)!;
  }

  record(change: Change): PaypalEvent[] {
    return this.noticesOf(change).map(([eventType, resourceType, resource]) => {
      const event = {
        id: `WH-${this.newId()}-${this.newId()}`,
        event_version: '1.0',
        create_time: change.at.toISOString(),
        resource_type: resourceType,
        ...(resourceType !== 'dispute' && { resource_version: '2.0' }),
        event_type: eventType,
        resource,
      };
      this.all.add(event, change.at);
      this.timeline(eventType).add(event, change.at);
      return event;
    });
  }

  private noticesOf(change: Change): Notice[] {
    if (change.kind === 'payment') return [this.ofPayment(change.payment, change.at)];
    if (change.kind === 'dispute') return this.ofDispute(change.dispute, change.at);
    if (change.kind !== 'refund') return [];
    return [[`PAYMENT.${REFUND_EVENTS[change.refund.state]}`, 'refund', this.resources.refund(change.refund)]];
  }

  private ofPayment(payment: Payment, at: Date): Notice {
    const { state } = payment;
    if (state === 'reversed') return this.reversal(payment, capturedMinor(payment) - refundedMinor(payment), at);
    if (state === 'authorized') this.resources.authorize(payment, this.newId());
    else if (this.resources.hasCapture(payment)) {
      return [`PAYMENT.CAPTURE.${CAPTURE_EVENTS[state]}`, 'capture', this.resources.newestCapture(payment)];
    }
    const step = state === 'authorized' ? 'CREATED' : 'VOIDED';
    return [`PAYMENT.AUTHORIZATION.${step}`, 'authorization', this.resources.authorization(payment)];
  }

  private ofDispute(dispute: Dispute, at: Date): Notice[] {
    const resource = this.resources.dispute(dispute);
    if (dispute.state !== 'open') return [['CUSTOMER.DISPUTE.RESOLVED', 'dispute', resource]];
    return [['CUSTOMER.DISPUTE.CREATED', 'dispute', resource], this.reversal(dispute.payment, dispute.amountMinor, at)];
  }

  private reversal(payment: Payment, amountMinor: bigint, at: Date): Notice {
    const reversal = this.resources.reverse(payment, this.newId(), amountMinor, at);
    return ['PAYMENT.CAPTURE.REVERSED', 'refund', this.resources.refund(reversal)];
  }
}
