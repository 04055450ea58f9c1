import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImportsModule } from '#imports';
import { LedgerModule } from '#ledger';
import { OrdersModule } from '#orders-domain';
import { ReviewModule } from '#review';
import { SettlementModule } from '#settlement';
import { BankAccounts } from './bank-accounts.js';
import { BankPostings } from './bank-postings.js';
import { BankDecisions } from './bank-decisions.js';
import { BankImporter } from './bank-importer.js';
import { BankLines } from './bank-lines.js';
import { BankMatcher } from './bank-matcher.js';
import { SavedFormat, StoredStatement } from './bank.entities.js';
import { Doubts } from './repeats/doubts.js';
import { DepositMatcher } from './deposits/deposit-matcher.js';
import { Payers } from './deposits/payers.js';
import { PayoutMatcher } from './payout-matcher.js';
import { Statements } from './statements.js';
import { Suggestions } from './suggestions.js';
import { BankOrders } from './transfers/bank-orders.js';
import { BankTransfers } from './transfers/bank-transfers.js';
import { HeldTransfers } from './transfers/held-transfers.js';
import { LatePayouts } from './transfers/late-payouts.js';
import { TransferMatcher } from './transfers/transfer-matcher.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([SavedFormat, StoredStatement]),
    ImportsModule,
    LedgerModule,
    OrdersModule,
    ReviewModule,
    SettlementModule,
  ],
  providers: [
    BankAccounts,
    BankDecisions,
    BankImporter,
    BankLines,
    BankMatcher,
    BankOrders,
    BankPostings,
    BankTransfers,
    DepositMatcher,
    Doubts,
    HeldTransfers,
    LatePayouts,
    Payers,
    PayoutMatcher,
    Statements,
    Suggestions,
    TransferMatcher,
  ],
  exports: [BankAccounts, BankDecisions, BankLines, BankMatcher, Doubts, HeldTransfers, Statements, Suggestions],
})
export class BankModule {}
