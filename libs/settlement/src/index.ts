export * from './bank/index.js';
export * from './fact-router.js';
export { FetchRuns, type FetchView } from './fetching/fetch-runs.js';
export * from './imports/index.js';
export { LINE_OUTCOMES, type LineOutcome } from './matching/match-store.js';
export { PAYOUT_STATUSES, type PayoutStatus } from './payouts/payout-rules.js';
export * from './settlement-cases.js';
export * from './settlement-list.js';
export * from './settlement.module.js';
