import { Injectable } from '@nestjs/common';
import { hasLostRole, peopleBehind, type Actor } from '#access';
import { Settings } from '#config';
import { Database, type Tx } from '#database';
import { dayIn, Refusal, today } from '#kernel';
import { ActRunner, type Performed } from './act-runner.js';
import { Approvals, type ApprovalView } from './approvals.js';
import { differenceFrom } from './comparison.js';
import { asPreview } from './effect.js';

/** Rolls back a proposal's act, which can no longer do what it showed. */
class Stale extends Error {
  constructor(
    readonly approval: ApprovalView,
    why: string,
  ) {
    super(why);
  }
}

/** Ends proposals: by carrying them out, by rejecting them, or because they have gone stale. */
@Injectable()
export class ProposalDecisions {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly runner: ActRunner,
    private readonly approvals: Approvals,
  ) {}

  async approve(id: string, approver: Actor, given?: string): Promise<ApprovalView> {
    await this.runner.kinds.get((await this.approvals.get(id)).kind)?.prepare?.();
    try {
      return await this.database.transaction(async (tx) => {
        const { proposer, ...approval } = await this.approvals.lock(tx, id);
        if (approval.status === 'approved') return approval;
        if (approval.status === 'rejected') throw alreadyDecided(approval);
        requireTwoPeople(proposer, approver);
        if (approval.status === 'stale') throw new Stale(approval, approval.decisionReason!);
        await this.requireProposersRole(tx, approval, proposer);
        const reason = given && (await this.redact(tx, approval, given));
        const { effect } = await this.performAsShown(tx, approval, proposer, approver.person);
        return this.approvals.decide(tx, approval, { status: 'approved', actor: approver, reason, effect });
      });
    } catch (error) {
      await this.endIfStale(error);
      const message = `Nothing was done, as the proposal is out of date. ${(error as Stale).message}`;
      throw new Refusal('conflict', 'proposal_stale', message);
    }
  }

  /** The proposer may do this too, to withdraw it. */
  reject(id: string, actor: Actor, given: string): Promise<ApprovalView> {
    return this.database.transaction(async (tx) => {
      const { proposer: _proposer, ...approval } = await this.approvals.lock(tx, id);
      if (approval.status === 'rejected') return approval;
      if (approval.status === 'approved') throw alreadyDecided(approval);
      const reason = await this.redact(tx, approval, given);
      return this.approvals.decide(tx, approval, { status: 'rejected', actor, reason });
    });
  }

  /** Ends a waiting proposal if it could no longer be approved. */
  async check(id: string): Promise<void> {
    const completed = await this.database
      .dryRun(async (tx) => {
        const { proposer, ...approval } = await this.approvals.lock(tx, id);
        const kind = this.runner.kinds.get(approval.kind);
        if (approval.status !== 'pending' || !kind) return undefined;
        await this.requireProposersRole(tx, approval, proposer);
        const isOlder = approval.preview.digest === null;
        if (kind.obstacle && !isOlder) {
          const why = await kind.obstacle(tx, approval.params);
          if (why) throw new Stale(approval, why);
          return undefined;
        }
        const { effect } = await this.performAsShown(tx, approval, proposer);
        return isOlder ? effect : undefined;
      })
      .catch((error: unknown) => this.endIfStale(error));
    if (completed) await this.approvals.completePreview(id, asPreview(completed));
  }

  /** Both people must hold the right when the act is done. */
  private async requireProposersRole(tx: Tx, approval: ApprovalView, proposer: Actor): Promise<void> {
    if (!(await hasLostRole(tx, this.settings.current.signIn.oidc, proposer))) return;
    const why = `${proposer.person}, who proposed it, no longer has the role ${proposer.role}. Someone else must propose it.`;
    throw new Stale(approval, why);
  }

  private async redact(tx: Tx, { kind, params }: ApprovalView, reason: string): Promise<string> {
    return (await this.runner.kinds.get(kind)?.redact?.(tx, params, reason)) ?? reason;
  }

  private async performAsShown(tx: Tx, approval: ApprovalView, actor: Actor, approver?: string): Promise<Performed> {
    const { id, kind, params, reason, preview, proposedAt } = approval;
    const { timeZone } = this.settings.current;
    // Or every proposal that books on the day itself would go stale at midnight.
    const at = dayIn(timeZone, proposedAt) < today(timeZone) ? proposedAt : undefined;
    const act = { id, actor, approver, reason, source: { kind: 'person', id, at } } as const;
    const performed = await this.runner
      .perform(tx, this.runner.kinds.get(kind)!, params, act)
      .catch((error: unknown) => {
        const isLasting = error instanceof Refusal && error.kind !== 'unavailable' && error.kind !== 'throttled';
        throw isLasting ? new Stale(approval, error.message) : error;
      });
    const difference = differenceFrom(preview, performed.effect);
    if (difference) throw new Stale(approval, difference);
    return performed;
  }

  /** Throws any other error. */
  private async endIfStale(error: unknown): Promise<void> {
    if (!(error instanceof Stale)) throw error;
    await this.database.transaction((tx) => this.approvals.endAsStale(tx, error.approval, error.message));
  }
}

function alreadyDecided({ decidedBy, status }: ApprovalView): Refusal {
  return new Refusal('conflict', 'already_decided', `${decidedBy} has ${status} it already.`);
}

function requireTwoPeople(proposer: Actor, approver: Actor): void {
  const both = peopleBehind(proposer).find((one) => peopleBehind(approver).some((other) => samePerson(one, other)));
  if (both === undefined) return;
  const message = samePerson(proposer.person, approver.person)
    ? 'Another person than the proposer must approve this.'
    : `${both} has seen a key or sign-in link that is in use here, and so could be both proposer and approver. Someone else must approve this.`;
  throw new Refusal('forbidden', 'own_proposal', message);
}

function samePerson(a: string, b: string): boolean {
  return a.trim().localeCompare(b.trim(), 'en', { sensitivity: 'accent' }) === 0;
}
