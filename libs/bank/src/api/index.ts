export { BankApiModule } from './bank-api.module.js';
