import { Injectable } from '@nestjs/common';
import type { AuditRecord } from '#access';
import { Acts, refusedItem, withSavepoint, type Act, type ActResult } from '#acts';
import type { Tx } from '#database';
import { groupBy, NO_LIMIT, Refusal, type SubjectType } from '#kernel';
import { guideTo } from '../case-kinds.js';
import { CaseRepository } from '../case-repository.js';
import type { CaseAbout, StoredCase } from '../case.entity.js';
import { CaseHandlers, movesMoney, type CaseHandler, type Refusals, type Resolution } from './case-handler.js';
import { CaseList, caseNotFound, shownAmount } from './case-list.js';
import type { CaseResult, CaseView } from './case.replies.js';
import { describeCases } from './describe-cases.js';

/** A case as it was shown when the act was asked for. */
type SeenCase = Pick<CaseView, 'id' | 'amount' | 'currency'>;

export function asSeen(item: StoredCase): SeenCase {
  return { id: item.id, amount: shownAmount(item), currency: item.currency };
}

interface ResolveParams extends Resolution {
  readonly cases: readonly SeenCase[];
  /** A refusal fails the whole act, rather than its one case. */
  readonly alone: boolean;
}

type CaseOutcome = 'done' | 'unchanged' | Refusal;

const CAUSE_REMAINS =
  'A case whose cause remains stays open. If its provider can be asked, that happens next, and the answer may close it.';

@Injectable()
export class ResolveCases {
  readonly submit = this.acts.define<ResolveParams, { data: CaseResult[] }>({
    name: 'case.resolve',
    approvalSummary,
    run: (tx, params, act) => this.run(tx, params, act),
  });

  constructor(
    private readonly acts: Acts,
    private readonly caseRepository: CaseRepository,
    private readonly list: CaseList,
    private readonly handlers: CaseHandlers,
  ) {}

  private async run(tx: Tx, params: ResolveParams, act: Act): Promise<ActResult<{ data: CaseResult[] }>> {
    const ids = params.cases.map(({ id }) => id);
    const before = byId(await this.caseRepository.lock(tx, ids, act.actor.accounts));
    const outcomes = new Map(
      params.cases.map(({ id, amount }) => [id, this.outcomeFor(before.get(id), amount, params)]),
    );
    const chosen = [...before.values()].filter(({ id }) => outcomes.get(id) === 'done');
    const routed = chosen.map((item) => this.handlers.route(item));
    for (const [handler, own] of groupBy(routed, (route) => route.handler)) {
      for (
        let left = own.map(({ item }) => item);
        left.length > 0;
        left = left.filter(({ id }) => outcomes.get(id) === 'done')
      ) {
        const refusals = await withSavepoint(
          tx,
          () => this.apply(tx, handler, left, params, act),
          (some) => !some?.size,
        );
        if (!refusals?.size) break;
        for (const [id, refusal] of refusals) outcomes.set(id, refusal);
      }
    }

    const after = byId(await this.caseRepository.lock(tx, [...before.keys()], NO_LIMIT));
    const records: AuditRecord[] = [];
    const data = [...outcomes].map(([id, outcome]): CaseResult => {
      const view = after.has(id) ? this.list.present(after.get(id)!) : undefined;
      if (outcome instanceof Refusal) {
        if (params.alone) throw outcome;
        return { ...refusedItem(id, outcome), case: view };
      }
      if (outcome === 'done') records.push(...recordsOf(this.list.present(before.get(id)!), params));
      return { id, result: outcome, case: view };
    });
    if (params.action !== 'recheck') return { result: { data }, records };
    const isAnyLeft = data.some((item) => item.result === 'done' && item.case!.status === 'open');
    return { result: { data }, records, attemptOnly: true, notes: isAnyLeft ? [CAUSE_REMAINS] : [] };
  }

  private async apply(
    tx: Tx,
    handler: CaseHandler,
    cases: readonly CaseAbout<SubjectType>[],
    resolution: Resolution,
    act: Act,
  ): Promise<Refusals> {
    const { action } = resolution;
    const markResolved = (): Promise<void> =>
      this.caseRepository.resolve(tx, cases, {
        resolution: action,
        resolutionDetail: detailOf(resolution),
        resolutionReason: act.reason,
        resolvedBy: act.actor.person,
        resolutionActId: act.id,
      });
    if (action === 'recheck') {
      const refusals = await handler.recheck(tx, cases, act);
      await markResolved();
      return refusals;
    }
    if (action === 'dismiss') {
      await markResolved();
      return handler.dismissed?.(tx, cases);
    }
    if (!movesMoney(action) || !handler.decide) {
      const refusal = conflict('action_not_allowed', `${action} does not apply to this case.`);
      return new Map(cases.map(({ id }) => [id, refusal]));
    }
    // Marked first, so that what the decision leaves over is a new case, which a repeated request does not reach.
    await markResolved();
    return handler.decide(tx, cases, { ...resolution, action }, act);
  }

  private outcomeFor(item: StoredCase | undefined, amount: string | null, resolution: Resolution): CaseOutcome {
    if (!item) return caseNotFound();
    const { action } = resolution;
    if (item.status === 'resolved') {
      const repeated = item.resolution === action && item.resolutionDetail === detailOf(resolution);
      if (repeated || action === 'recheck') return 'unchanged';
      return item.resolution === 'cause_removed'
        ? conflict('case_resolved', 'The case has closed by itself, as its cause is gone.')
        : conflict('case_resolved', `${item.resolvedBy} has resolved the case already, with ${item.resolution}.`);
    }
    if (action === 'dismiss' && item.inSuspense) {
      return conflict('money_in_suspense', 'A case that holds money in suspense cannot be dismissed.');
    }
    const allowed = this.handlers.guidance(item).actions;
    if (!allowed.includes(action)) {
      return conflict(
        'action_not_allowed',
        `For this ${item.kind} case, action must be one of: ${allowed.join(', ')}.`,
      );
    }
    if (action === 'recheck' || shownAmount(item) === amount) return 'done';
    return conflict('case_changed', "The case's amount has changed since. Look at it again.");
  }
}

function approvalSummary(
  { action, order, reference, ledgerAccount }: ResolveParams,
  { data }: { data: CaseResult[] },
): string | null {
  const which = describeCases(data.flatMap((item) => (item.result === 'done' ? item.case! : [])));
  const hidesDifference =
    action === 'dismiss' && data.some((item) => item.result === 'done' && guideTo(item.case!.kind).isDifference);
  if (hidesDifference) return `Dismiss ${which}, leaving the difference in the books.`;
  if (!movesMoney(action)) return null;
  if (action === 'attach') return `Attach the money of ${which} to the order ${order}.`;
  if (action === 'book') return `Book the money of ${which} to the ledger account ${ledgerAccount}.`;
  if (action === 'returned') return `Record the money of ${which} as returned, by the transfer ${reference}.`;
  return `${action === 'accept' ? 'Accept' : 'Write off'} the money of ${which}.`;
}

/** An attachment goes on the timelines of both orders. */
function recordsOf({ id, kind, amount, currency, order: named }: CaseView, resolution: Resolution): AuditRecord[] {
  const { action, order, reference, ledgerAccount } = resolution;
  const orders = [...new Set([named ?? order ?? null, order ?? named])];
  const detail = { action, kind, amount, currency, order, reference, ledgerAccount };
  return orders.map((orderReference) => ({ target: `case:${id}`, orderReference, detail }));
}

function detailOf({ order, reference, ledgerAccount }: Resolution): string | null {
  return order ?? reference ?? ledgerAccount ?? null;
}

function byId(cases: readonly StoredCase[]): Map<string, StoredCase> {
  return new Map(cases.map((item) => [item.id, item]));
}

function conflict(code: string, message: string): Refusal {
  return new Refusal('conflict', code, message);
}
