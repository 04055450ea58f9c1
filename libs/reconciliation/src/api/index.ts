export { RecheckByQuery, targetOf } from './recheck-by-query.js';
export { ReconciliationApiModule } from './reconciliation-api.module.js';
