import { z } from 'zod';
import type { CaseAction, CaseKind, StoredCase } from './case.entity.js';

export type MoneyAction = Exclude<CaseAction, 'recheck' | 'dismiss'>;

interface CaseGuide {
  readonly advice: string;
  /** In place of `advice`, for a case about a bank transfer. */
  readonly transferAdvice?: string;
  /** The decisions about money that an open case allows. It can always be rechecked, and dismissed if it holds none. */
  readonly decisions?: (item: StoredCase) => readonly MoneyAction[];
  /** Money that does not add up. Dismissing it takes that out of everyone's sight, so it needs a second person. */
  readonly isDifference?: true;
}

const guides = new Map<string, CaseGuide>();

/** A library calls this as it loads, and makes `CaseKinds` extend the result's type. */
export function defineCaseKinds<Kind extends string>(kinds: Record<Kind, CaseGuide>): Record<Kind, unknown> {
  for (const [kind, guide] of Object.entries<CaseGuide>(kinds)) guides.set(kind, guide);
  return kinds;
}

/** Complete only once every library has loaded, so never call it from a module's top level. */
export function caseKinds(): CaseKind[] {
  return [...guides.keys()].sort() as CaseKind[];
}

export function guideTo(kind: CaseKind): CaseGuide {
  // During an upgrade, a newer process may open a kind that this one lacks.
  return guides.get(kind) ?? { advice: 'The case says what to do.' };
}

export const caseKindSchema = z.lazy(() => z.enum(caseKinds()));
