import { Body, Controller, Get, Param, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Actor } from '#access';
import { Allow, CurrentActor, KeyAccounts, problemFor, Returns, STAFF, validated } from '#http';
import { exactJson, isReference, Refusal, type AccountLimit, type JsonOf } from '#kernel';
import { OrderList, type OrderPage } from '../order-list.js';
import { orderSchema } from '../order-schema.js';
import { orderJson, orderView, type OrderView } from '../order-view.js';
import { OrderSearch } from './order-search.js';
import { batchSchema, orderPageSchema, type BatchItem } from './order.replies.js';
import { AmendOrderRequest, AttemptRequest, OrderBatchRequest, OrderQuery, OrderRequest } from './order.requests.js';
import { OrdersService, type Caller } from './orders.service.js';

/** These calls can release held money with no second person, so the order must be able to say whose they were. */
function callerOf({ keyId }: Actor, accounts: AccountLimit): Caller {
  if (keyId) return { keyId, accounts };
  throw new Refusal('forbidden', 'key_needed', 'An order is registered or changed with a key, and you sent a login.');
}

@Controller('v1/orders')
export class OrdersController {
  constructor(
    private readonly service: OrdersService,
    private readonly orders: OrderList,
    private readonly search: OrderSearch,
  ) {}

  @Post()
  @Allow(['shop'], 'Register an order: 201, or 200 for the same again')
  @Returns(orderSchema, 201)
  async register(
    @Body() request: OrderRequest,
    @CurrentActor() actor: Actor,
    @KeyAccounts() accounts: AccountLimit,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonOf<OrderView>> {
    const { order, changed } = await this.service.register(request, callerOf(actor, accounts));
    void reply.code(changed ? 201 : 200);
    return orderJson(order);
  }

  @Post('batch')
  @Allow(['shop'], 'Register up to 1000 orders, with a result for each')
  @ApiBody({ type: OrderBatchRequest })
  @Returns(batchSchema)
  async registerBatch(
    @Body() { orders }: OrderBatchRequest,
    @CurrentActor() actor: Actor,
    @KeyAccounts() accounts: AccountLimit,
  ): Promise<JsonOf<{ data: BatchItem[] }>> {
    const caller = callerOf(actor, accounts);
    return exactJson({ data: await Promise.all(orders.map((order) => this.resultOf(order, caller))) });
  }

  @Patch(':reference')
  @Allow(['shop'], 'Amend an order that has never been paid')
  @Returns(orderSchema)
  async amend(
    @Param('reference') reference: string,
    @Body() request: AmendOrderRequest,
    @CurrentActor() actor: Actor,
    @KeyAccounts() accounts: AccountLimit,
  ): Promise<JsonOf<OrderView>> {
    return orderJson((await this.service.amend(reference, request, callerOf(actor, accounts))).order);
  }

  @Post(':reference/payments')
  @Allow(['shop'], 'Add an attempt to pay, perhaps at another provider: 201, or 200 for the same again')
  @Returns(orderSchema, 201)
  async addAttempt(
    @Param('reference') reference: string,
    @Body() request: AttemptRequest,
    @CurrentActor() actor: Actor,
    @KeyAccounts() accounts: AccountLimit,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonOf<OrderView>> {
    const { order, changed } = await this.service.addAttempt(reference, request, callerOf(actor, accounts));
    void reply.code(changed ? 201 : 200);
    return orderJson(order);
  }

  @Post(':reference/cancel')
  @Allow(['shop'], 'Cancel an unpaid order')
  @Returns(orderSchema)
  async cancel(
    @Param('reference') reference: string,
    @CurrentActor() actor: Actor,
    @KeyAccounts() accounts: AccountLimit,
  ): Promise<JsonOf<OrderView>> {
    return orderJson((await this.service.cancel(reference, callerOf(actor, accounts))).order);
  }

  @Get()
  @Allow(['shop', ...STAFF], 'List and search orders, newest first')
  @Returns(orderPageSchema)
  async list(@Query() query: OrderQuery, @KeyAccounts() accounts: AccountLimit): Promise<JsonOf<OrderPage<OrderView>>> {
    const page = await this.search.find(query, accounts);
    return exactJson({ ...page, data: page.data.map((order) => orderView(order)) });
  }

  @Get(':reference')
  @Allow(['shop', ...STAFF], 'Get an order')
  @Returns(orderSchema)
  async get(@Param('reference') reference: string, @KeyAccounts() accounts: AccountLimit): Promise<JsonOf<OrderView>> {
    return orderJson(await this.orders.get(reference, accounts));
  }

  private async resultOf(sent: unknown, caller: Caller): Promise<BatchItem> {
    const given = (sent as { reference?: unknown } | null)?.reference;
    const reference = isReference(given) ? given : null;
    try {
      const { order, changed } = await this.service.register(validated(OrderRequest, sent), caller);
      return { reference, status: changed ? 201 : 200, order: orderView(order) };
    } catch (refusal) {
      if (!(refusal instanceof Refusal) || refusal.kind === 'unavailable') throw refusal;
      const error = problemFor(refusal);
      return { reference, status: error.status, error };
    }
  }
}
