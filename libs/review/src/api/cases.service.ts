import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { AuditLog, type Actor } from '#access';
import { selectIds, type ActOptions, type Submitted, type SubmittedBatch } from '#acts';
import { Database, type Tx } from '#database';
import { invalidFields } from '#http';
import { lineAccountProblem, parseMoney, Refusal, type AccountLimit, type LedgerAccount } from '#kernel';
import { CaseRepository } from '../case-repository.js';
import { CaseNote, StoredCase } from '../case.entity.js';
import { movesMoney, type Resolution } from './case-handler.js';
import { CaseList, caseNotFound } from './case-list.js';
import { CaseOwners } from './case-owners.js';
import type { CaseDetail, CaseResult, CaseView } from './case.replies.js';
import type { ResolveManyRequest, ResolveRequest } from './case.requests.js';
import { ReopenCase } from './reopen-case.js';
import { asSeen, ResolveCases } from './resolve-cases.js';

/** What staff do with cases. */
@Injectable()
export class CasesService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly list: CaseList,
    private readonly owners: CaseOwners,
    private readonly caseRepository: CaseRepository,
    private readonly resolveCases: ResolveCases,
    private readonly reopenCase: ReopenCase,
  ) {}

  async resolve(
    id: string,
    request: ResolveRequest,
    actor: Actor,
    accounts: AccountLimit,
  ): Promise<Submitted<CaseDetail>> {
    const resolution = checkedResolution(request, actor);
    const item = await this.stored(id, accounts);
    const seen = asSeen(
      request.amount === undefined ? item : { ...item, amountMinor: minorUnits(request.amount, item) },
    );
    const params = { ...resolution, cases: [seen], alone: true };
    const submitted = await this.resolveCases.submit(params, actor, request);
    if ('approvalId' in submitted) return submitted;
    const { data, ...report } = submitted;
    return { ...data[0]!.case!, notes: (await this.list.get(id, accounts)).notes, ...report };
  }

  async resolveMany(
    request: ResolveManyRequest,
    actor: Actor,
    accounts: AccountLimit,
  ): Promise<SubmittedBatch<CaseResult>> {
    const resolution = checkedResolution(request, actor);
    const { data: ids, nextCursor } = await selectIds(request, (query) =>
      this.list.find({ ...query, status: 'open', sort: 'oldest' }, accounts),
    );
    const seen = new Map((await this.list.byIds(ids, accounts)).map((item) => [item.id, asSeen(item)]));
    const cases = ids.map((id) => seen.get(id) ?? { id, amount: null, currency: null });
    const params = { ...resolution, cases, alone: false };
    return { ...(await this.resolveCases.submit(params, actor, request)), nextCursor };
  }

  async reopen(
    caseId: string,
    options: ActOptions,
    actor: Actor,
    accounts: AccountLimit,
  ): Promise<Submitted<CaseDetail>> {
    const { id, resolution, resolutionActId } = await this.stored(caseId, accounts);
    checkRole(resolution, actor);
    return this.reopenCase.submit({ id, resolution, resolutionActId }, actor, options);
  }

  /** All of them, or none. */
  async assign(
    ids: readonly string[],
    name: string | undefined,
    actor: Actor,
    accounts: AccountLimit,
  ): Promise<CaseView[]> {
    const owner = name === undefined ? null : await this.owners.named(name);
    const cases = await this.annotate(ids, actor, accounts, 'case.assign', { owner }, (tx) =>
      tx.update(StoredCase, { id: Any(ids) }, { owner }),
    );
    return cases.map((item) => this.list.present({ ...item, owner }));
  }

  async addNote(id: string, text: string, actor: Actor, accounts: AccountLimit): Promise<void> {
    await this.annotate([id], actor, accounts, 'case.note', { text }, (tx) =>
      tx.insert(CaseNote, { caseId: id, author: actor.person, text }),
    );
  }

  private annotate(
    ids: readonly string[],
    actor: Actor,
    accounts: AccountLimit,
    action: string,
    detail: object,
    write: (tx: Tx) => Promise<unknown>,
  ): Promise<Readonly<StoredCase>[]> {
    return this.database.transaction(async (tx) => {
      const cases = await this.caseRepository.lock(tx, ids, accounts);
      if (cases.length < new Set(ids).size) throw caseNotFound();
      await write(tx);
      const records = cases.map(({ id, orderReference }) => ({ target: `case:${id}`, orderReference, detail }));
      await this.audit.record(tx, { actor, action }, records);
      return cases;
    });
  }

  private async stored(id: string, accounts: AccountLimit): Promise<Readonly<StoredCase>> {
    const [item] = await this.list.byIds([id], accounts);
    if (!item) throw caseNotFound();
    return item;
  }
}

function checkedResolution(request: ResolveRequest | ResolveManyRequest, actor: Actor): Resolution {
  const { action, order, reference, ledgerAccount } = request;
  for (const [field, value, itsAction] of [
    ['order', order, 'attach'],
    ['reference', reference, 'returned'],
    ['ledgerAccount', ledgerAccount, 'book'],
  ] as const) {
    if ((value !== undefined) === (action === itsAction)) continue;
    throw invalidFields([{ field, message: `${field} must be given with the action ${itsAction}, and with no other` }]);
  }
  const problem = ledgerAccount === undefined ? undefined : lineAccountProblem(ledgerAccount);
  if (problem) throw invalidFields([{ field: 'ledgerAccount', message: `ledgerAccount cannot be used: ${problem}` }]);
  checkRole(action, actor);
  return { action, order, reference, ledgerAccount: ledgerAccount as LedgerAccount | undefined };
}

function checkRole(action: StoredCase['resolution'], { role }: Actor): void {
  if (!movesMoney(action) || role === 'finance' || role === 'admin') return;
  throw new Refusal('forbidden', 'forbidden', `The ${role} role may not move money. It needs one of: finance, admin.`);
}

function minorUnits(amount: string, { currency }: StoredCase): string {
  const money = currency === null ? undefined : parseMoney(amount, currency);
  if (!money) throw new Refusal('invalid', 'invalid_request', 'amount must be the amount that the case shows.');
  return money.minor.toString();
}
