import { Injectable } from '@nestjs/common';
import type { Act, ItemResult } from '#acts';
import type { Tx } from '#database';
import { isBankAccount, Refusal, type LedgerAccount, type SubjectType } from '#kernel';
import { guideTo, type MoneyAction } from '../case-kinds.js';
import type { CaseAbout, CaseAction, StoredCase } from '../case.entity.js';

export function movesMoney(action: StoredCase['resolution']): action is MoneyAction {
  return action !== null && action !== 'recheck' && action !== 'dismiss' && action !== 'cause_removed';
}

export interface Resolution<Action extends CaseAction = CaseAction> {
  readonly action: Action;
  /** For `attach`. */
  readonly order?: string;
  /** For `returned`: the transfer that took the money back. */
  readonly reference?: string;
  /** For `book`. */
  readonly ledgerAccount?: LedgerAccount;
}

/** By case id. If there are any, the call is rolled back, and made again without those cases. */
export type Refusals = ReadonlyMap<string, Refusal> | void;

/** Acts on the cases about some types of subject. They are locked, and the action is one that their kind allows. */
export interface CaseHandler<Type extends SubjectType = SubjectType> {
  /** Looks again. It closes the cases whose cause is gone, with `Cases.sync` or `Cases.close`; the rest stay open. */
  recheck(tx: Tx, cases: readonly CaseAbout<Type>[], act: Act): Promise<Refusals>;
  /** The cases are marked resolved already. If any cause remains, it must open a new case, as `Cases.sync` does. */
  decide?(tx: Tx, cases: readonly CaseAbout<Type>[], resolution: Resolution<MoneyAction>, act: Act): Promise<Refusals>;
  /** Takes back what `decide` did. The case is open again already, and `resolved` is how it stood before. */
  revoke?(tx: Tx, resolved: CaseAbout<Type>, act: Act): Promise<void>;
  dismissed?(tx: Tx, cases: readonly CaseAbout<Type>[]): Promise<void>;
  /** A dismissed case is open again. */
  restored?(tx: Tx, restored: CaseAbout<Type>, act: Act): Promise<void>;
}

@Injectable()
export class CaseHandlers {
  private readonly handlers = new Map<SubjectType, CaseHandler>();

  register<Type extends SubjectType>(types: readonly Type[], handler: CaseHandler<NoInfer<Type>>): void {
    for (const type of types) this.handlers.set(type, handler as CaseHandler);
  }

  /** The case with its subject decoded, and the handler of that type of subject. */
  route(stored: Readonly<StoredCase>): { handler: CaseHandler; item: CaseAbout<SubjectType> } {
    for (const [type, handler] of this.handlers) {
      const subject = type.decode(stored.encodedSubject);
      if (subject) return { handler, item: { ...stored, subject } };
    }
    throw new Error(`no handler is registered for the subject of case ${stored.id}`);
  }

  guidance(item: StoredCase): { advice: string; actions: CaseAction[] } {
    const { transferAdvice, decisions, ...guide } = guideTo(item.kind);
    const advice = (isBankAccount(item.account ?? '') && transferAdvice) || guide.advice;
    if (item.status !== 'open') return { advice, actions: [] };
    const actions: CaseAction[] = [...(decisions?.(item) ?? []), 'recheck'];
    return { advice, actions: item.inSuspense ? actions : [...actions, 'dismiss'] };
  }
}

/** For a recheck that runs another bulk act. `itemIds` are that act's items, one for each case. */
export function refusalsAmong(
  cases: readonly StoredCase[],
  itemIds: readonly string[],
  results: readonly ItemResult[],
): Refusals {
  const errors = new Map(results.map(({ id, error }) => [id, error]));
  return new Map(
    cases.flatMap((item, index) => {
      const error = errors.get(itemIds[index]!);
      return error ? [[item.id, new Refusal('conflict', error.code, error.detail)]] : [];
    }),
  );
}
