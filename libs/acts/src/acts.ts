import { Injectable } from '@nestjs/common';
import type { Actor } from '#access';
import { Settings } from '#config';
import { Database, sql, type Tx } from '#database';
import { clock, Refusal } from '#kernel';
import type { ActKind } from './act-kind.js';
import { ActRunner, type Performed } from './act-runner.js';
import { Approvals, type ApprovalView, type Proposal } from './approvals.js';
import { asPreview, type Effect } from './effect.js';

export interface ActOptions {
  readonly reason: string;
  readonly dryRun?: boolean;
  /** Of the effect that a dry run showed. With it, the act does exactly that or nothing. */
  readonly digest?: string;
}

interface ActReport extends Pick<Effect, 'entries' | 'events'> {
  readonly actId: string;
  readonly dryRun: boolean;
  /** On a dry run, whether the real request would wait for a second person. */
  readonly needsApproval: boolean;
  /** On a dry run, the proposal that waits for the same thing already. */
  readonly proposedAs?: Pick<ApprovalView, 'id' | 'proposedBy'>;
  readonly effect: Effect;
}

export type Proposed = ApprovalView & { readonly approvalId: string; readonly alreadyProposed: boolean };
export type Submitted<Result> = (Result & ActReport) | Proposed;
export type SubmittedBatch<Item> = Submitted<{ data: Item[] }> & { nextCursor: string | null };
export type Submit<Params, Result> = (params: Params, actor: Actor, options: ActOptions) => Promise<Submitted<Result>>;

interface Run<Result> extends Performed<Result> {
  readonly id: string;
  /** Set if a second person must approve. */
  readonly summary: string | null;
}

/** Rolls back an act that proved to need approval. */
class HeldBack<Result> extends Error {
  constructor(readonly run: Run<Result>) {
    super('held back for approval');
  }
}

/** Runs people's acts, at once or as a dry run, or proposes them to a second person. */
@Injectable()
export class Acts {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly runner: ActRunner,
    private readonly approvals: Approvals,
  ) {}

  /** Call it at start-up, from a provider in an API module, so that any process can carry out an approved proposal. */
  define<Params extends object, Result extends object>(kind: ActKind<Params, Result>): Submit<Params, Result> {
    this.runner.kinds.set(kind.name, kind);
    return async (params, actor, options) => {
      await kind.prepare?.();
      const perform = (tx: Tx): Promise<Run<Result>> => this.run(tx, kind, params, actor, options);
      if (options.dryRun) return this.preview(kind.name, params, await this.database.dryRun(perform));
      return this.submit({ kind: kind.name, params, reason: options.reason, proposer: actor }, perform);
    };
  }

  private async preview<Result>(kind: string, params: object, run: Run<Result>): Promise<Result & ActReport> {
    const needsApproval = run.summary !== null;
    const effect = asPreview(run.effect);
    const proposedAs = needsApproval ? await this.approvals.waitingFor(kind, params, effect) : undefined;
    return { ...reportOf({ ...run, effect }), dryRun: true, needsApproval, proposedAs };
  }

  private async submit<Result>(
    asked: Pick<Proposal, 'kind' | 'params' | 'reason' | 'proposer'>,
    perform: (tx: Tx) => Promise<Run<Result>>,
  ): Promise<Submitted<Result>> {
    const proposedAt = clock.now();
    try {
      return await this.database.transaction(async (tx) => {
        const run = await perform(tx);
        if (run.summary !== null) throw new HeldBack(run);
        return reportOf(run);
      });
    } catch (error) {
      if (!(error instanceof HeldBack)) throw error;
      const { id, summary, effect, targets } = error.run;
      const terms = { id, summary: summary!, targets: [...targets], preview: asPreview(effect) };
      return this.propose({ ...asked, ...terms, proposedAt });
    }
  }

  private async run<Params extends object, Result extends object>(
    tx: Tx,
    kind: ActKind<Params, Result>,
    params: Params,
    actor: Actor,
    { reason, digest }: ActOptions,
  ): Promise<Run<Result>> {
    const { id } = (await sql<{ id: string }>(tx, `SELECT nextval('acts') AS id`))[0]!;
    const performed = await this.runner.perform(tx, kind, params, {
      id,
      actor,
      reason,
      source: { kind: 'person', id },
    });
    const { result, effect, acted } = performed;
    if (digest !== undefined && digest !== effect.digest) {
      const message = 'Something has changed since the preview, so nothing was done. Look at the new preview.';
      throw new Refusal('conflict', 'preview_stale', message);
    }
    const mayNeedApproval = acted && this.settings.current.secondApprover;
    return { ...performed, id, summary: mayNeedApproval ? kind.approvalSummary(params, result, effect) : null };
  }

  private async propose(proposal: Proposal): Promise<Proposed> {
    const approval = await this.database.transaction((tx) => this.approvals.add(tx, proposal));
    return { ...approval, approvalId: approval.id, alreadyProposed: approval.id !== proposal.id };
  }
}

function reportOf<Result>({ id, result, effect }: Run<Result>): Result & ActReport {
  const { entries, events } = effect;
  return { ...result, entries, events, effect, actId: id, dryRun: false, needsApproval: false };
}
