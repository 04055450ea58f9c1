export * from './case-ages.js';
export { eventCaseSchema } from './case-events.js';
export { caseKinds, defineCaseKinds, guideTo, type MoneyAction } from './case-kinds.js';
export * from './case-repository.js';
export * from './cases.js';
export * from './review.module.js';
export type { CaseAbout, CaseAction, CaseKind, CaseKinds, StoredCase } from './case.entity.js';
export * from './case-erasure.js';
