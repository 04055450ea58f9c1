import type { IncomingMessage, ServerResponse } from 'node:http';
import { request } from 'undici';
import { Shop } from './shop.js';
import { signedHeaders } from './standard-webhooks.js';

interface Passed {
  readonly body: string;
  readonly order?: string;
  /** The real shop's last answer, or 0 for none. */
  status?: number;
}

/** A second less than paidonce waits. */
const TIMEOUT_MS = 14_000;

/** A subscriber that passes events on to a real shop, whose address may be known only once paidonce runs. */
export class Forwarder extends Shop {
  /** Until it is set, events are taken and go no further. */
  target?: string;
  readonly passed = new Map<string, Passed>();

  /** How many events the shop has failed to take, which paidonce is still trying to deliver. */
  get failing(): number {
    return [...this.passed.values()].filter(({ status }) => status !== undefined && !isTaken(status)).length;
  }

  /** Signs an event afresh, as each delivery is, and resolves to the shop's answer. */
  async pass(id: string, body: string): Promise<number> {
    if (this.target === undefined) return 204;
    const headers = signedHeaders(this.secret, id, new Date(), body);
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      // A kept connection would hold up a shop that is closing.
      const reply = await request(this.target, { method: 'POST', headers, body, reset: true, signal });
      await reply.body.dump();
      return reply.statusCode;
    } catch {
      return 0;
    }
  }

  protected override respond({ headers }: IncomingMessage, body: string, response: ServerResponse): void {
    const event = this.verified(body, headers);
    if (!event) return void response.writeHead(401).end();
    const passed: Passed = { body, order: event.data.order?.reference };
    this.passed.set(event.id, passed);
    void this.pass(event.id, body).then((status) => {
      passed.status = status;
      response.writeHead(isTaken(status) ? 204 : 502).end();
    });
  }
}

function isTaken(status: number): boolean {
  return status >= 200 && status < 300;
}
