import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { Job } from '#database';
import { Health } from '#insight';
import type { Message } from '../message.js';
import { MessageQueue } from '../message-queue.js';
import { APPROVAL_NOTICES } from './approval-notices.js';
import { CASE_NOTICES } from './case-notices.js';
import { disputeNotices } from './dispute-notices.js';
import { newNotices } from './notices.js';
import { problemNotices } from './problem-notices.js';

/** A look costs as much as there is waiting. After a slow one it rests this many times as long. */
const REST_FACTOR = 10;
const LONGEST_REST_MS = 60_000;

/** Looks for what people should be told. */
@Injectable()
export class Watcher extends Job {
  private restUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly queue: MessageQueue,
    private readonly health: Health,
  ) {
    super('notification watcher', 2000);
  }

  protected async step(): Promise<boolean> {
    const startedAt = performance.now();
    if (startedAt < this.restUntil) return false;
    try {
      // Neither's failure silences the other.
      await this.lookForWaiting().finally(() => this.lookForProblems());
    } finally {
      const endedAt = performance.now();
      this.restUntil = endedAt + Math.min((endedAt - startedAt) * REST_FACTOR, LONGEST_REST_MS);
    }
    return false;
  }

  private async lookForWaiting(): Promise<void> {
    const { notifications, timeZone } = this.settings.current;
    const sources = [CASE_NOTICES, APPROVAL_NOTICES, ...disputeNotices(timeZone)];
    for (const { id, on } of notifications) {
      await this.queue.compose(id, async (tx) => {
        const messages: Message[] = [];
        for (const source of sources)
          if (on.includes(source.topic)) messages.push(...(await newNotices(tx, id, source)));
        return messages;
      });
    }
  }

  private async lookForProblems(): Promise<void> {
    const channels = this.settings.current.notifications.filter(({ on }) => on.includes('problems'));
    if (channels.length === 0) return;
    const { problems } = await this.health.read();
    for (const { id } of channels) await this.queue.compose(id, (tx) => problemNotices(tx, id, problems));
  }
}
