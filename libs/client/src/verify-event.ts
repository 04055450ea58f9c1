import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { InvalidEventError } from './errors.js';
import type { PaidonceEvent } from './types.js';

/** A Node.js request's headers, or a Fetch API request's. */
export type EventHeaders =
  Readonly<Record<string, string | readonly string[] | undefined>> | { get(name: string): string | null };

const SIGNED_HEADERS = ['webhook-id', 'webhook-timestamp', 'webhook-signature'];

/**
 * The event, if paidonce signed exactly this body with the secret, within five minutes of now. Otherwise it throws an
 * `InvalidEventError`.
 */
export function verifyEvent(
  body: string | Uint8Array | ArrayBuffer | undefined,
  headers: EventHeaders,
  secret: string,
): PaidonceEvent {
  if (!secret) throw new TypeError("verifyEvent needs the subscriber's secret.");
  const signed = Object.fromEntries(SIGNED_HEADERS.map((name) => [name, headerOf(headers, name)]));
  if (!signed['webhook-signature']) throw new InvalidEventError('The request has no signature.');
  // A framework leaves it undefined when the request has another content type.
  if (body === undefined) throw new InvalidEventError('The request is not JSON, or its raw body was not kept.', 400);
  try {
    const event = new Webhook(secret).verify(rawOf(body), signed);
    if (typeof event === 'object' && event !== null && !Array.isArray(event)) return event as PaidonceEvent;
  } catch (error) {
    if (error instanceof WebhookVerificationError) throw new InvalidEventError(error.message);
    // By name, as `instanceof` fails across a test runner's contexts.
    if ((error as Error).name !== 'SyntaxError') throw error;
  }
  throw new InvalidEventError('The body is not a JSON object.', 400);
}

function rawOf(body: string | Uint8Array | ArrayBuffer): string | Uint8Array {
  if (typeof body === 'string' || ArrayBuffer.isView(body)) return body;
  // `instanceof` fails for a buffer from outside a test runner's context.
  if (Object.prototype.toString.call(body) === '[object ArrayBuffer]') return new Uint8Array(body);
  throw new TypeError('verifyEvent needs the raw body, as text or bytes. A signature does not survive parsing.');
}

function headerOf(headers: EventHeaders, name: string): string {
  if (typeof headers.get === 'function') return headers.get(name) ?? '';
  const [, value = ''] = Object.entries(headers).find(([key]) => key.toLowerCase() === name) ?? [];
  return [value].flat().join(' ');
}
