import { paymentsOf, type Order } from '#orders-domain';
import type { Ability, Checkout, Payment, SandboxAccount } from '#sandbox';

/** What a scenario can do to one order. */
export interface Script {
  readonly account: SandboxAccount;
  /** Opens a checkout, and registers it as an attempt to pay the order. */
  checkOut(): Promise<Checkout>;
  /** Does something at the provider, sends its webhooks, and waits until the order shows it. */
  act<T>(act: () => T, isShown: (order: Order) => boolean): Promise<T>;
}

interface Scenario {
  readonly needs?: Ability;
  play(this: void, script: Script): Promise<unknown>;
}

async function pay(script: Script): Promise<Payment> {
  const checkout = await script.checkOut();
  const payments = script.account.payments.size + 1;
  return script.act(
    () => script.account.pay(checkout),
    ({ state }) => paymentsOf(state).filter(({ status }) => status === 'captured').length >= payments,
  );
}

export const SCENARIOS: Record<string, Scenario> = {
  paid: { play: pay },
  refunded: {
    async play(script) {
      const payment = await pay(script);
      await script.act(
        () => script.account.refund(payment),
        ({ state }) => state.refundedMinor > 0n,
      );
    },
  },
  disputed: {
    needs: 'dispute',
    async play(script) {
      const payment = await pay(script);
      await script.act(
        () => script.account.dispute(payment),
        ({ state }) => state.disputedMinor > 0n,
      );
    },
  },
  'paid-twice': {
    async play(script) {
      await pay(script);
      await pay(script);
    },
  },
};
