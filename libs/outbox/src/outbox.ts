import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { afterCommit, column, sql, unnested, type Tx } from '#database';
import type { EventType } from '#kernel';
import { Relay } from './relay.js';

export interface NewEvent {
  readonly type: EventType;
  readonly orderReference?: string;
  /** The event's `data`, already as JSON. */
  readonly data: string;
}

@Injectable()
export class Outbox {
  constructor(
    private readonly settings: Settings,
    private readonly relay: Relay,
  ) {}

  /** Writes the events, and a delivery for each subscriber that wants them, with the caller's change. */
  async publish(tx: Tx, events: readonly NewEvent[]): Promise<void> {
    if (events.length === 0) return;
    const timestamp = new Date().toISOString();
    const rows = events.map(({ type, orderReference, data }) => {
      const id = this.idOf(type, orderReference);
      return {
        id,
        type,
        orderReference,
        body: `{"id":"${id}","type":"${type}","timestamp":"${timestamp}","data":${data}}`,
      };
    });
    const wants = this.settings.current.subscribers.flatMap(({ id, events }) =>
      [...new Set(events)].map((type) => ({ id, type })),
    );
    await sql(
      tx,
      `WITH published AS (
         INSERT INTO events (position, id, type, order_reference, body)
         SELECT (SELECT current_position()), ${unnested(1, 'text text text text')}
         RETURNING position, seq, type
       )
       INSERT INTO outbox_work (position, seq, subscriber)
       SELECT position, seq, subscriber FROM unnest($5::text[], $6::text[]) wants (subscriber, type)
       JOIN published USING (type) WHERE cardinality($5) > 0`,
      [
        column.text(rows, (row) => row.id),
        column.text(rows, (row) => row.type),
        column.text(rows, (row) => row.orderReference),
        column.text(rows, (row) => row.body),
        column.text(wants, (want) => want.id),
        column.text(wants, (want) => want.type),
      ],
    );
    afterCommit(tx, () => this.relay.wake());
  }

  // A restored database that pays an order again must not make the shop fulfil it again.
  private idOf(type: EventType, orderReference: string | undefined): string {
    return type === 'order.paid'
      ? `evt_${hash('sha256', `${this.settings.current.environment} ${orderReference}`).slice(0, 32)}`
      : `evt_${randomUUID().replaceAll('-', '')}`;
  }
}
