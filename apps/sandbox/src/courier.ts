import { EventEmitter, once } from 'node:events';
import { Agent, request } from 'undici';
import type { Credentials, Webhook } from './imitation.js';
import type { Random } from './random.js';

export type Letter = ReturnType<Webhook['sign']>;

/** The chance of each mishap, per webhook. Delays are what reorders them. */
export interface Mishaps {
  readonly drop?: number;
  readonly duplicate?: number;
  readonly delay?: number;
  readonly longestDelayMs?: number;
  /** The receiver answers, but the sender never hears it and tries again. */
  readonly loseAcknowledgement?: number;
}

interface Reply {
  /** 0 when there was no answer. */
  readonly status: number;
  readonly body: string;
}

interface Parcel {
  readonly webhook: Webhook;
  attempts: number;
  losesAcknowledgement: boolean;
}

const TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 2000;

export function isAcknowledgement({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/** Carries one account's webhooks, and retries each until it is acknowledged. */
export class Courier {
  /** Attempts go to these in turn, as behind a load balancer. */
  urls: readonly string[] = [];
  mishaps: Mishaps = {};
  concurrency = 8;
  /** Called for every 2xx, including those that the courier then loses. */
  onAcknowledged?: (letter: Letter, webhook: Webhook) => void;
  readonly counts = { posted: 0, dropped: 0, duplicated: 0, acknowledged: 0, failedAttempts: 0 };
  private held?: Webhook[];
  private ready: Parcel[] = [];
  private inFlight = 0;
  private turn = 0;
  private closed = false;
  private readonly timers = new Set<NodeJS.Timeout>();
  private readonly signals = new EventEmitter().setMaxListeners(0);
  private readonly dispatcher = new Agent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });

  constructor(
    private readonly credentials: () => Credentials,
    private readonly random: Random,
  ) {}

  /** Deliveries still to be acknowledged. Held webhooks do not count. */
  get pending(): number {
    return this.ready.length + this.inFlight + this.timers.size;
  }

  post(webhook: Webhook): void {
    if (this.held) {
      this.held.push(webhook);
      return;
    }
    const { drop = 0, duplicate = 0, delay = 0, longestDelayMs = 1000, loseAcknowledgement = 0 } = this.mishaps;
    this.counts.posted++;
    const copies = this.random.chance(drop) ? 0 : this.random.chance(duplicate) ? 2 : 1;
    if (copies === 0) this.counts.dropped++;
    if (copies === 2) this.counts.duplicated++;
    for (let copy = 0; copy < copies; copy++) {
      const parcel = { webhook, attempts: 0, losesAcknowledgement: this.random.chance(loseAcknowledgement) };
      this.queue(parcel, this.random.chance(delay) ? this.random.integer(1, longestDelayMs) : 0);
    }
  }

  /** Keeps back what is posted from now on. */
  hold(): void {
    this.held ??= [];
  }

  /** Ends the hold and hands over what it kept, to be sent by hand or never. */
  take(): Webhook[] {
    const taken = this.held ?? [];
    this.held = undefined;
    return taken;
  }

  /** Ends the hold and posts what it kept. */
  release(): void {
    for (const webhook of this.take()) this.post(webhook);
  }

  /** Runs `act`, and returns its result with the webhooks that it caused, unsent. Ignoring them loses them. */
  intercept<T>(act: () => T): [T, Webhook[]] {
    const heldBefore = this.held;
    const caused: Webhook[] = (this.held = []);
    try {
      return [act(), caused];
    } finally {
      this.held = heldBefore;
    }
  }

  /** Delivers these one after another, in this order, each until it is acknowledged. No mishap befalls them. */
  async deliver(webhooks: readonly Webhook[]): Promise<void> {
    for (const webhook of webhooks) {
      this.queue({ webhook, attempts: 0, losesAcknowledgement: false }, 0);
      await this.settled();
    }
  }

  async settled(): Promise<void> {
    while (this.pending > 0) await once(this.signals, 'settled');
  }

  sign(webhook: Webhook): Letter {
    return webhook.sign(new Date(), this.credentials());
  }

  /** One attempt, with exactly these headers and bytes. */
  async send({ headers, body }: Letter, url = this.urls[this.turn++ % this.urls.length]!): Promise<Reply> {
    try {
      const reply = await request(url, { method: 'POST', headers, body, dispatcher: this.dispatcher });
      return { status: reply.statusCode, body: await reply.body.text() };
    } catch {
      return { status: 0, body: '' };
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    this.ready = [];
    for (const timer of this.timers) clearTimeout(timer);
    this.timers.clear();
    await this.dispatcher.destroy();
    this.dispatch();
  }

  private queue(parcel: Parcel, afterMs: number): void {
    if (this.closed) return;
    if (afterMs === 0) {
      this.ready.push(parcel);
      this.dispatch();
      return;
    }
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      this.queue(parcel, 0);
    }, afterMs);
    this.timers.add(timer);
  }

  private dispatch(): void {
    while (this.inFlight < this.concurrency && this.ready.length > 0) {
      this.inFlight++;
      void this.attempt(this.ready.shift()!).then(() => {
        this.inFlight--;
        this.dispatch();
      });
    }
    if (this.pending === 0) this.signals.emit('settled');
  }

  private async attempt(parcel: Parcel): Promise<void> {
    const letter = this.sign(parcel.webhook);
    if (isAcknowledgement(await this.send(letter))) {
      this.counts.acknowledged++;
      this.onAcknowledged?.(letter, parcel.webhook);
      if (!parcel.losesAcknowledgement) return;
      parcel.losesAcknowledgement = false;
    } else this.counts.failedAttempts++;
    this.queue(parcel, Math.min(FIRST_RETRY_MS * 2 ** parcel.attempts++, LONGEST_RETRY_MS));
  }
}
