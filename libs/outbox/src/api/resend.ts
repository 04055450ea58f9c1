import { Injectable } from '@nestjs/common';
import { Acts, refusedItem, type Act, type ActResult, type ItemResult } from '#acts';
import { Settings } from '#config';
import type { Tx } from '#database';
import { Refusal, type EncodedSubject } from '#kernel';
import { CaseRepository, Cases, defineCaseKinds, type CaseAbout } from '#review';
import { CaseHandlers, refusalsAmong, type CaseHandler, type Refusals } from '#review/api';
import { DELIVERY_SUBJECT, DeliveryList, parseDeliveryId, type DeliveryView } from '../delivery-list.js';

interface ResendParams {
  readonly ids: readonly string[];
}

const KINDS = defineCaseKinds({
  delivery_failed: { advice: "Fix the subscriber's handler, then resend the event." },
});
declare module '#review' {
  interface CaseKinds extends Readonly<typeof KINDS> {}
}

/** Sends deliveries now that are dead or wait for their next attempt, under their own event ids. One that dies again gets a new case. */
@Injectable()
export class Resend implements CaseHandler<typeof DELIVERY_SUBJECT> {
  readonly submit = this.acts.define<ResendParams, { data: ItemResult[] }>({
    name: 'delivery.resend',
    approvalSummary: () => null,
    run: (tx, params, act) => this.run(tx, params, act),
  });

  constructor(
    handlers: CaseHandlers,
    private readonly acts: Acts,
    private readonly settings: Settings,
    private readonly deliveries: DeliveryList,
    private readonly cases: Cases,
    private readonly caseRepository: CaseRepository,
  ) {
    handlers.register([DELIVERY_SUBJECT], this);
  }

  private async run(tx: Tx, { ids }: ResendParams, { actor }: Act): Promise<ActResult<{ data: ItemResult[] }>> {
    const found = new Map(
      (await this.deliveries.lock(tx, ids, actor.accounts)).map((delivery) => [delivery.id, delivery]),
    );
    const outside = await this.outsideTheirLimits(tx, [...found.values()]);
    const data = ids.map((id) => this.resultFor(id, found.get(id), outside.has(id)));
    const revived = data.filter(({ result }) => result === 'done').map(({ id }) => found.get(id)!);
    const subjects = revived.map(subjectOf);
    await this.deliveries.revive(
      tx,
      revived.map(({ id }) => id),
    );
    await this.cases.close(tx, subjects);
    await this.caseRepository.endDismissals(tx, subjects);
    const records = revived.map((delivery) => ({
      target: subjectOf(delivery),
      orderReference: delivery.order,
      detail: { subscriber: delivery.subscriber, eventId: delivery.eventId, type: delivery.type },
    }));
    const isAnyQueued = data.some(({ result }) => result === 'unchanged');
    const notes = isAnyQueued ? ['A delivery that has not failed yet is on its way already, and is left alone.'] : [];
    return { result: { data }, records, notes };
  }

  async recheck(tx: Tx, cases: readonly CaseAbout<typeof DELIVERY_SUBJECT>[], act: Act): Promise<Refusals> {
    const ids = cases.map(({ subject }) => `${subject.subscriber}:${subject.seq}`);
    return refusalsAmong(cases, ids, (await this.run(tx, { ids }, act)).result.data);
  }

  /** The ids of those whose subscriber has since been limited to other accounts. */
  private async outsideTheirLimits(tx: Tx, deliveries: readonly DeliveryView[]): Promise<Set<string>> {
    const outside = new Set<string>();
    for (const { id: subscriber, accounts } of this.settings.current.subscribers) {
      if (!accounts) continue;
      const ids = deliveries.filter((delivery) => delivery.subscriber === subscriber).map(({ id }) => id);
      for (const id of ids) outside.add(id);
      for (const { id } of await this.deliveries.lock(tx, ids, accounts)) outside.delete(id);
    }
    return outside;
  }

  private resultFor(id: string, delivery: DeliveryView | undefined, isOutside: boolean): ItemResult {
    if (!delivery) {
      return refusedItem(
        id,
        new Refusal('not_found', 'delivery_not_found', 'It has been delivered, or never existed.'),
      );
    }
    if (isOutside) {
      const message = `The subscriber ${delivery.subscriber} is limited to other accounts.`;
      return refusedItem(id, new Refusal('conflict', 'outside_accounts', message));
    }
    if (delivery.status === 'pending' && delivery.failedAt === null) return { id, result: 'unchanged' };
    if (this.settings.current.subscribers.some((subscriber) => subscriber.id === delivery.subscriber)) {
      return { id, result: 'done' };
    }
    const message = `The subscriber ${delivery.subscriber} is no longer in the config.`;
    return refusedItem(id, new Refusal('conflict', 'unknown_subscriber', message));
  }
}

function subjectOf({ id }: DeliveryView): EncodedSubject {
  return DELIVERY_SUBJECT.of(parseDeliveryId(id)!);
}
