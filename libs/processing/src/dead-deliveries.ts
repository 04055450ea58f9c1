import { Injectable } from '@nestjs/common';
import { Relay, type FailedDelivery } from '#outbox';
import { Cases, type NewCase } from '#review';

export function deliveryScope(subscriber: string, seq: string): string {
  return `delivery:${subscriber}:${seq}`;
}

/** Opens a case for each delivery that the relay gives up on. The outbox cannot: cases are built on it. */
@Injectable()
export class DeadDeliveries {
  constructor(relay: Relay, cases: Cases) {
    relay.onDead((tx, subscriber, dead) =>
      cases.open(
        tx,
        dead.map((failure) => caseFor(subscriber, failure)),
      ),
    );
  }
}

function caseFor(subscriber: string, { delivery, reason, attempts }: FailedDelivery): NewCase {
  const { seq, id, type, orderReference } = delivery;
  return {
    scope: deliveryScope(subscriber, seq),
    kind: 'delivery_failed',
    orderReference: orderReference ?? undefined,
    summary: `The subscriber ${subscriber} refused the ${type} event ${attempts} times, last with ${reason}.`,
    evidence: { subscriber, eventId: id, type, reason },
  };
}
