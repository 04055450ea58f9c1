import { Injectable } from '@nestjs/common';
import { cursorParts, Database, inPages, sql, type Tx } from '#database';
import { RawJson, type AccountLimit, type EventType, type ListQuery } from '#kernel';
import { PERMANENT_BODY, WHOLE_BODY } from './event-bodies.js';
import { bodyWithin, eventWithinSql } from './limited-events.js';

export interface EventView {
  readonly id: string;
  readonly type: EventType;
  readonly timestamp: string;
  readonly data: Record<string, unknown>;
}

export interface PublishedEvent extends EventView {
  readonly order: string | null;
  readonly subscribers: readonly string[];
}

type FeedFilter = ListQuery<PublishedEvent, 'order' | 'type'>;

interface Place {
  position: string;
  seq: string;
  stamp: string;
}

interface EventRow extends Place {
  body: string;
  /** Null unless it is a `provider.event`. */
  withoutPayload: string | null;
}

const START = '0-0-0';
const STAMP = `(extract(epoch FROM created_at) * 1000000)::bigint`;

@Injectable()
export class Feed {
  constructor(private readonly database: Database) {}

  /** Oldest first, and never past a place where an event may still commit. Bodies are passed on as stored. */
  async read(
    { order, type, limit, cursor }: FeedFilter,
    { payloads, accounts }: { payloads: boolean; accounts: AccountLimit },
  ): Promise<{ data: RawJson[]; nextCursor: string }> {
    const after = cursor !== undefined && (await this.stillExists(cursor)) ? cursor : START;
    // Read first, so an empty page has passed all up to it, and the next poll need not read other accounts' events again.
    const end = accounts && (await this.lastAfter(after));
    const rows = await this.database.query<EventRow>(
      `SELECT position, seq, ${STAMP} AS stamp, ${WHOLE_BODY},
              CASE type WHEN 'provider.event' THEN own_body END AS "withoutPayload"
       FROM events
       WHERE (position, seq) > ($1::bigint, $2::bigint) AND ($3::text IS NULL OR order_reference = $3)
         AND ($4::text IS NULL OR type = $4) AND position < (SELECT settled_position()) AND ${eventWithinSql('$6')}
       ORDER BY position, seq LIMIT $5`,
      [...cursorParts(after, 3).slice(0, 2), order, type, limit, accounts],
    );
    const last = rows.at(-1) ?? end;
    return {
      data: rows.map(
        ({ body, withoutPayload }) => new RawJson(bodyWithin(accounts, payloads ? body : (withoutPayload ?? body))),
      ),
      nextCursor: last ? `${last.position}-${last.seq}-${last.stamp}` : after,
    };
  }

  /** What this transaction has published so far, a page at a time and without personal data. */
  async *publishedIn(tx: Tx): AsyncIterable<PublishedEvent[]> {
    type Row = Pick<EventRow, 'seq' | 'body'> & Omit<PublishedEvent, keyof EventView>;
    const text = `SELECT seq, ${PERMANENT_BODY} AS body, order_reference AS "order",
        ARRAY(SELECT subscriber FROM outbox_work w WHERE w.seq = events.seq ORDER BY subscriber) AS subscribers
      FROM events WHERE position = (SELECT current_position()) AND seq > $1 ORDER BY seq LIMIT $2`;
    for await (const rows of inPages<Row>((last, limit) => sql(tx, text, [last?.seq ?? 0, limit]))) {
      yield rows.map(({ body, order, subscribers }) => ({ ...(JSON.parse(body) as EventView), order, subscribers }));
    }
  }

  private async lastAfter(cursor: string): Promise<Place | undefined> {
    const [last] = await this.database.query<Place>(
      `SELECT position, seq, ${STAMP} AS stamp FROM events
       WHERE (position, seq) > ($1::bigint, $2::bigint) AND position < (SELECT settled_position())
       ORDER BY position DESC, seq DESC LIMIT 1`,
      cursorParts(cursor, 3).slice(0, 2),
    );
    return last;
  }

  // After a restore a cursor may name an event that was lost, and would skip those written in its place.
  private async stillExists(cursor: string): Promise<boolean> {
    const text = `SELECT FROM events WHERE position = $1 AND seq = $2 AND ${STAMP} = $3`;
    return (await this.database.query(text, cursorParts(cursor, 3))).length > 0;
  }
}
