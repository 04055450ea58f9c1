import { Injectable } from '@nestjs/common';
import { Settings } from '#config';
import { invalidFields } from '#http';
import {
  clock,
  decimalsOf,
  formatMinor,
  isWithin,
  MAX_MINOR,
  parseMoney,
  Refusal,
  sortedJson,
  type AccountLimit,
} from '#kernel';
import { ProviderAccounts } from '#providers';
import type { ReferenceKind } from '../facts.js';
import { OrderList } from '../order-list.js';
import { mergeCustomers, orderWithin } from '../order.js';
import { taxAboveAmount } from '../rules/amendment.js';
import { ShopRequests, type Accepted, type ShopFact } from '../shop-requests.js';
import type { AmendOrderRequest, AttemptRequest, OrderRequest } from './order.requests.js';

/** HTTP clients resolve these away, however they are encoded, so no URL could name the order. */
const DOT_SEGMENTS = new Set(['.', '..']);

/** An earlier date is a timestamp that was never set, or seconds taken for milliseconds. */
const EARLIEST_DATE = new Date('2000-01-01');
/** How far the shop's clock may be ahead of ours. */
const CLOCK_SKEW_MS = 5000;

/** The key that a request came with. The CLI has none. */
export interface Caller {
  readonly keyId?: string;
  readonly accounts?: AccountLimit;
}

/** Turns the shop's requests into facts. */
@Injectable()
export class OrdersService {
  constructor(
    private readonly settings: Settings,
    private readonly accounts: ProviderAccounts,
    private readonly requests: ShopRequests,
    private readonly orders: OrderList,
  ) {}

  async register(request: OrderRequest, caller: Caller = {}): Promise<Accepted> {
    if (DOT_SEGMENTS.has(request.reference)) await this.refuseIfNew(request.reference, caller.accounts);
    if (request.createdAt) checkDate(request.createdAt);
    const { currency } = request;
    const minor = minorOf('amount', request.amount, currency);
    const taxMinor = request.tax === undefined ? 0n : minorOf('tax', request.tax, currency);
    if (taxMinor > minor) throw taxAboveAmount();
    const metadata = request.metadata && sortedJson(request.metadata);
    const fact: ShopFact = {
      kind: 'registration',
      orderReference: request.reference,
      amount: { minor, currency },
      taxMinor,
      providerReference: request.providerReference,
      referenceKind: this.referenceKind(request, caller.accounts),
      expiresAt: request.expiresAt,
      underpayment: request.underpayment,
      overpayment: request.overpayment,
      checkoutTotals: request.checkoutTotals,
      fulfilled: request.fulfilled,
      createdAt: request.createdAt,
      customer: request.customer && mergeCustomers(request.customer),
      metadata: metadata === '{}' ? undefined : metadata,
    };
    return this.submit(request.account, fact, caller);
  }

  async amend(reference: string, request: AmendOrderRequest, caller: Caller = {}): Promise<Accepted> {
    const { account, amount } = (await this.orders.get(reference, caller.accounts)).terms;
    const given = (field: 'amount' | 'tax'): bigint | undefined =>
      request[field] === undefined ? undefined : minorOf(field, request[field], amount.currency);
    const fact: ShopFact = {
      kind: 'amendment_request',
      orderReference: reference,
      amountMinor: given('amount'),
      taxMinor: given('tax'),
      expiresAt: request.expiresAt,
      customer: request.customer,
      metadata: request.metadata && sortedJson(request.metadata),
      version: request.version,
    };
    return this.submit(account, fact, caller);
  }

  async addAttempt(reference: string, request: AttemptRequest, caller: Caller = {}): Promise<Accepted> {
    const { account, providerReference, expiresAt } = request;
    const referenceKind = this.referenceKind(request, caller.accounts);
    const orderReference = (await this.orders.get(reference, caller.accounts)).terms.reference;
    const fact: ShopFact = { kind: 'attempt', orderReference, providerReference, referenceKind, expiresAt };
    return this.submit(account, fact, caller);
  }

  async cancel(reference: string, caller: Caller = {}): Promise<Accepted> {
    const { terms } = await this.orders.get(reference, caller.accounts);
    return this.submit(terms.account, { kind: 'cancellation', orderReference: reference }, caller);
  }

  private submit(account: string, fact: ShopFact, { keyId, accounts }: Caller): Promise<Accepted> {
    const submitted = this.requests.submit(account, fact, keyId);
    if (!accounts) return submitted;
    return submitted.then(
      ({ order, changed }) => ({ order: orderWithin(accounts, order), changed }),
      async (error: unknown) => {
        throw error instanceof Refusal ? await this.withoutOthers(error, fact.orderReference, accounts) : error;
      },
    );
  }

  /** References are shared by all accounts, so a limited key learns that one is taken, but nothing more. */
  private async withoutOthers(refusal: Refusal, reference: string, accounts: AccountLimit): Promise<Refusal> {
    const { kind, code } = refusal;
    if (code === 'provider_reference_taken')
      return new Refusal(kind, code, 'providerReference belongs to another order.');
    if (code !== 'order_conflict' || (await this.orders.has(reference, accounts))) return refusal;
    return new Refusal(kind, code, 'This reference is taken. Use another.');
  }

  private async refuseIfNew(reference: string, accounts: AccountLimit): Promise<void> {
    if (await this.orders.has(reference, accounts)) return;
    throw invalidFields([{ field: 'reference', message: 'reference cannot be . or .., which no URL can hold' }]);
  }

  private referenceKind(
    { account, providerReference }: AttemptRequest,
    accounts: AccountLimit,
  ): ReferenceKind | undefined {
    if (!isWithin(accounts, account)) {
      throw new Refusal('forbidden', 'key_limited', `This key is limited to ${accounts!.join(', ')}.`);
    }
    const adapter = this.accounts.adapter(account);
    if (!adapter && !this.settings.bankAccount(account)) {
      const message = 'account must be the id of an account in the config, or bank:{id} for one of its bankAccounts';
      throw new Refusal('invalid', 'unknown_account', message);
    }
    return providerReference === undefined ? undefined : (adapter?.referenceKind(providerReference) ?? 'unknown');
  }
}

function checkDate(createdAt: Date): void {
  if (createdAt >= EARLIEST_DATE && createdAt.getTime() <= clock.nowMs() + CLOCK_SKEW_MS) return;
  const message = `createdAt cannot be ${createdAt < EARLIEST_DATE ? 'before the year 2000' : 'in the future'}`;
  throw invalidFields([{ field: 'createdAt', message }]);
}

function minorOf(field: 'amount' | 'tax', text: string, currency: string): bigint {
  const decimals = decimalsOf(currency)!;
  const minor = parseMoney(text, currency)?.minor;
  const refuse = (problem: string): Refusal => invalidFields([{ field, message: `${field} ${problem}` }]);
  if ((text.split('.')[1]?.length ?? 0) > decimals)
    throw refuse(`can have at most ${decimals} decimals in ${currency}`);
  if (minor === undefined || (field === 'amount' && minor === 0n)) {
    throw refuse(`must be ${field === 'amount' ? 'above 0 and ' : ''}at most ${formatMinor(MAX_MINOR, currency)}`);
  }
  return minor;
}
