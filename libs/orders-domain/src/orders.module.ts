import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { LedgerModule } from '#ledger';
import { OutboxModule } from '#outbox';
import { ReviewModule } from '#review';
import { CustomerDetails } from './customer-details.js';
import { Disputes } from './disputes.js';
import { OrderBooks } from './order-books.js';
import { OrderList } from './order-list.js';
import { PaymentList } from './payment-list.js';
import { OrderMatcher } from './search/order-matcher.js';
import { ShopRequests } from './shop-requests.js';
import { CustomerStore } from './store/customer-store.js';
import { FactStore } from './store/fact-store.js';
import { FollowUps } from './store/follow-ups.js';
import { LinkedOrdersLoader } from './store/linked-orders-loader.js';
import { NoChangeLog } from './store/no-change-log.js';
import { NoChangePurger } from './store/no-change-purger.js';
import { OrderStore } from './store/order-store.js';
import { OrderRow } from './store/order.entity.js';
import { PaymentStore } from './store/payment-store.js';
import { Watchlist } from './watchlist.js';

const exported = [OrderBooks, ShopRequests, OrderList, PaymentList, Watchlist, FollowUps, Disputes, CustomerDetails];

@Module({
  imports: [TypeOrmModule.forFeature([OrderRow]), LedgerModule, OutboxModule, ReviewModule],
  providers: [
    ...exported,
    OrderMatcher,
    NoChangeLog,
    NoChangePurger,
    LinkedOrdersLoader,
    FactStore,
    OrderStore,
    PaymentStore,
    CustomerStore,
  ],
  exports: exported,
})
export class OrdersModule {}
