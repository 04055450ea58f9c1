export { SettlementApiModule } from './settlement-api.module.js';
