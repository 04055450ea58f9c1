import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ImportsModule } from '#imports';
import { LedgerModule } from '#ledger';
import { OrdersModule } from '#orders-domain';
import { ProvidersModule } from '#providers';
import { ReviewModule } from '#review';
import { BalanceFactStore } from './balance-fact-store.js';
import { BalanceFacts } from './balance-facts.js';
import { LineQueries } from './fetching/line-queries.js';
import { FetchRuns } from './fetching/fetch-runs.js';
import { FetchWorker } from './fetching/fetch-worker.js';
import { Fetcher } from './fetching/fetcher.js';
import { LineStore } from './lines/line-store.js';
import { ReportImporter } from './lines/report-importer.js';
import { Coverage } from './matching/coverage.js';
import { LineEvaluator } from './matching/line-evaluator.js';
import { MatchQueue } from './matching/match-queue.js';
import { MatchStore } from './matching/match-store.js';
import { MatchWorker } from './matching/match-worker.js';
import { Matcher } from './matching/matcher.js';
import { SubjectResolver } from './matching/subject-resolver.js';
import { BookedMovements } from './matching/booked-movements.js';
import { UnsettledWatch } from './matching/unsettled-watch.js';
import { PayoutTotals } from './payouts/payout-totals.js';
import { StoredPayout } from './payouts/payout.entity.js';
import { Payouts } from './payouts/payouts.js';
import { SettlementCases } from './settlement-cases.js';
import { SettlementList } from './settlement-list.js';
import { StoredTransfer } from './transfers/transfer.entity.js';
import { Transfers } from './transfers/transfers.js';

const exported = [BalanceFacts, Payouts, SettlementList, SettlementCases, FetchRuns];

@Module({
  imports: [
    ImportsModule,
    LedgerModule,
    OrdersModule,
    ProvidersModule,
    ReviewModule,
    TypeOrmModule.forFeature([StoredPayout, StoredTransfer]),
  ],
  providers: [
    ...exported,
    BalanceFactStore,
    LineStore,
    ReportImporter,
    Coverage,
    LineEvaluator,
    MatchQueue,
    MatchStore,
    MatchWorker,
    UnsettledWatch,
    Matcher,
    SubjectResolver,
    BookedMovements,
    PayoutTotals,
    Transfers,
    LineQueries,
    Fetcher,
    FetchWorker,
  ],
  exports: exported,
})
export class SettlementModule {}
