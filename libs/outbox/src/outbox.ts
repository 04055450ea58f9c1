import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { column, Installation, Rows, sql, wakeAfterCommit, type Tx } from '#database';
import { clock, exactJson, type AccountLimit, type EventType } from '#kernel';
import { eventWithinSql } from './limited-events.js';

export const RELAY_JOB = 'relay';

/** Events are kept for good, so personal data goes only in a second version, which can be erased. */
export interface EventData {
  readonly permanent: object;
  /** What subscribers get, for as long as it is kept. */
  readonly personal?: object;
}

export interface NewEvent {
  readonly type: EventType;
  readonly orderReference?: string;
  /** Of the case, payment or webhook that it is about, if it is not just about its order. */
  readonly account?: string;
  readonly data: EventData;
  /** For an event that may be published twice: the same key gives the same id. */
  readonly key?: string;
}

interface EventRow extends Pick<NewEvent, 'type' | 'orderReference' | 'account'> {
  readonly id: string;
  /** Its place among those published together, from 1. */
  readonly slot: number;
  readonly ownBody?: string;
  readonly bundledBody?: string;
  readonly personalBody?: string;
}

const SUBSCRIPTIONS = new Rows<{ id: string; type: EventType; accounts: AccountLimit }>([
  ['subscriber', 'text', (row) => row.id],
  // No account has a space in its id.
  ['accounts', 'text', (row) => row.accounts?.join(' ')],
  ['type', 'text', (row) => row.type],
]);
const PERSONAL_BODIES = new Rows<EventRow>([
  ['slot', 'int', (row) => row.slot],
  ['type', 'text', (row) => row.type],
  ['body', 'text', (row) => row.personalBody],
]);
const EVENTS = new Rows<EventRow>([
  ['id', 'text', (row) => row.id],
  ['type', 'text', (row) => row.type],
  ['order_reference', 'text', (row) => row.orderReference],
  ['account', 'text', (row) => row.account],
  ['own_body', 'text', (row) => row.ownBody],
]);

const WITHIN_ACCOUNTS = eventWithinSql(`string_to_array(s.accounts, ' ')`);

/** Reading one body opens its whole bundle. */
const BUNDLE_SIZE = 16;
/** Fewer bodies than this are too short for PostgreSQL to compress. */
const FEWEST_TO_BUNDLE = 3;

@Injectable()
export class Outbox {
  constructor(
    private readonly settings: Settings,
    private readonly installation: Installation,
  ) {}

  isWanted(type: EventType): boolean {
    return this.settings.current.subscribers.some(({ events }) => events.includes(type));
  }

  /** Writes the events, and a delivery for each subscriber that wants them, with the caller's change. */
  async publish(tx: Tx, events: readonly NewEvent[]): Promise<void> {
    if (events.length === 0) return;
    const timestamp = clock.now().toISOString();
    const isBundling = events.filter(canBundle).length >= FEWEST_TO_BUNDLE;
    const rows = events.map((event, index): EventRow => {
      const { type, orderReference, account } = event;
      const { permanent, personal } = event.data;
      const id = this.idOf(event);
      const bodyWith = (data: object): string => exactJson({ id, type, timestamp, data });
      const [body, personalBody] = [bodyWith(permanent), personal && bodyWith(personal)];
      const [ownBody, bundledBody] = isBundling && canBundle(event) ? [undefined, body] : [body];
      return { id, type, orderReference, account, slot: index + 1, ownBody, bundledBody, personalBody };
    });
    const personal = rows.filter(({ personalBody }) => personalBody);
    const subscriptions = this.settings.current.subscribers.flatMap(({ id, events, accounts }) =>
      [...new Set(events)].map((type) => ({ id, type, accounts })),
    );
    const isAnyLimited = subscriptions.some(({ accounts }) => accounts);
    await sql(
      tx,
      `WITH published AS (
         INSERT INTO events (position, ${EVENTS.names})
         SELECT (SELECT current_position()), * FROM (${EVENTS.selectFrom(8)}) e
         RETURNING position, seq, type, account, order_reference
       ), numbered AS (
         SELECT position, array_agg(seq ORDER BY seq) AS seqs FROM published GROUP BY position
       ), bundled AS (
         INSERT INTO event_bundles
         SELECT position, seqs[last], seqs[first:last], ($7::text[])[first:last]
         FROM numbered, generate_series(1, cardinality($7::text[]), ${BUNDLE_SIZE}) first,
           least(first + ${BUNDLE_SIZE - 1}, cardinality($7)) last
       ), personal AS (
         INSERT INTO personal_bodies (seq, received_at, body)
         SELECT (SELECT seqs FROM numbered)[slot], CASE type WHEN 'provider.event' THEN now() END, body
         FROM (${PERSONAL_BODIES.selectFrom(4)}) p
       )
       INSERT INTO outbox_work (position, seq, subscriber)
       SELECT position, seq, subscriber FROM (${SUBSCRIPTIONS.select}) s
       JOIN published USING (type) WHERE cardinality($1::text[]) > 0 ${isAnyLimited ? `AND ${WITHIN_ACCOUNTS}` : ''}`,
      [
        ...SUBSCRIPTIONS.values(subscriptions),
        ...PERSONAL_BODIES.values(personal),
        column.text(isBundling ? rows : [], ({ bundledBody }) => bundledBody),
        ...EVENTS.values(rows),
      ],
    );
    wakeAfterCommit(tx, RELAY_JOB);
  }

  // A restored database that pays an order again must not make the shop fulfil it again, and another installation
  // that uses the same reference must not be taken for a copy.
  idOf({ type, orderReference, key }: Omit<NewEvent, 'data'>): string {
    const { environment } = this.settings.current;
    const cause = type === 'order.paid' ? `${environment} ${orderReference}` : key && `${type} ${environment} ${key}`;
    return `evt_${cause ? hash('sha256', this.installation.eventSalt + cause).slice(0, 32) : randomUUID().replaceAll('-', '')}`;
  }
}

/** Nothing can be erased from a bundle. An order's event keeps its personal data apart, but a case's quotes it. */
function canBundle({ type }: NewEvent): boolean {
  return type.startsWith('order.');
}
