import type { AccountConfig } from '#config';
import { isReference } from '#kernel';
import type { Reading } from '../adapter.js';
import { ProviderFailure, type Gate, type Sweep, type TimeWindow } from '../api.js';
import { fields, hashId, isoTime, list, optionalFields, readOrReview, type Fields } from '../support/fields.js';
import type { PaypalClient } from './client.js';
import { readEvent } from './events.js';
import { captureFact, foreignReading, originOf } from './payments.js';
import { captureIdOf, linkOf } from './values.js';

// Unlike a webhook, an event that we fetch ourselves can be believed.

const RETENTION_DAYS = 30;
const MAX_REVERSAL_PAGES = 50;
const REVERSAL_EVENT = 'PAYMENT.CAPTURE.REVERSED';
const CAPTURE_EVENT = /^PAYMENT\.CAPTURE\.(?:PENDING|COMPLETED|DECLINED|DENIED)$/;

interface EventPage {
  readonly events: readonly Fields[];
  readonly nextQuery?: string;
}

export function eventSweep(client: PaypalClient, account: AccountConfig): Sweep {
  return {
    retentionDays: RETENTION_DAYS,
    lagSeconds: 60,
    async list(window, cursor, gate) {
      const page = await eventPage(client, cursor ?? firstQuery(window), gate);
      if (page === undefined) throw new ProviderFailure('bad_reply');
      const items = page.events.map((event) => ({
        id: isReference(event.id) ? event.id : hashId(JSON.stringify(event)),
        reading: readListed(event, account),
      }));
      return { items, nextCursor: page.nextQuery };
    },
  };
}

/** Of the first page only. */
export async function eventIdsIn(client: PaypalClient, window: TimeWindow, gate: Gate): Promise<unknown[]> {
  return (await eventPage(client, firstQuery(window), gate))?.events.map(({ id }) => id) ?? [];
}

/** The reversals of one capture, as refund objects, as far back as PayPal keeps events. */
export async function reversalsOf(client: PaypalClient, capture: Fields, gate: Gate): Promise<Fields[]> {
  const [since, to] = [capture.create_time == null ? 0 : isoTime(capture.create_time), new Date()];
  const from = new Date(Math.max(Math.min(+since, +to), +to - RETENTION_DAYS * 86_400_000));
  const found: Fields[] = [];
  let query: string | undefined = `${firstQuery({ from, to })}&event_type=${REVERSAL_EVENT}`;
  for (let pages = 0; query !== undefined; pages++) {
    if (pages === MAX_REVERSAL_PAGES) throw new ProviderFailure('bad_reply');
    const { events, nextQuery }: EventPage = (await eventPage(client, query, gate)) ?? { events: [] };
    // A refund has the same shape, and a link to the next page need not keep the filter.
    const reversals = events.filter(({ event_type: type }) => type === REVERSAL_EVENT);
    found.push(...reversals.map(({ resource }) => fields(resource)).filter((each) => captureIdOf(each) === capture.id));
    query = nextQuery;
  }
  return found;
}

/** A capture is read on the spot, so that a sweep costs a request per page and not per payment. */
function readListed(event: Fields, account: AccountConfig): Reading {
  const capture = optionalFields(event.resource);
  if (event.resource_version !== '2.0' || !CAPTURE_EVENT.test(String(event.event_type))) {
    return readEvent(event, account);
  }
  return readOrReview(
    () =>
      foreignReading(capture, account) ?? {
        outcome: 'read',
        facts: [captureFact(capture, originOf(capture, account))],
      },
  );
}

function firstQuery({ from, to }: TimeWindow): string {
  const seconds = (milliseconds: number): string => `${new Date(milliseconds).toISOString().slice(0, 19)}Z`;
  return `?page_size=100&start_time=${seconds(from.getTime())}&end_time=${seconds(to.getTime() + 999)}`;
}

/** Undefined for a 404. A refusal fails instead, since taking it for an empty list would hide reversals. */
async function eventPage(client: PaypalClient, query: string, gate: Gate): Promise<EventPage | undefined> {
  const page = await client.get(`/v1/notifications/webhooks-events${query}`, gate, [404]);
  if (page === undefined) return undefined;
  try {
    // Only the query of the link is kept, so that the token goes to no other host.
    return { events: list(page.events), nextQuery: /\?.*/.exec(linkOf(page, 'next') ?? '')?.[0] };
  } catch {
    throw new ProviderFailure('bad_reply');
  }
}
