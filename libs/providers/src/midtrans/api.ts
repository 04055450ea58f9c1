import { randomUUID } from 'node:crypto';
import type { AccountConfig, Environment } from '#config';
import type { ProviderFact, QueryTarget } from '#kernel';
import { ProviderFailure, type Answer, type Gate, type ProviderApi } from '../api.js';
import { optionalFields, type Fields } from '../support/fields.js';
import type { Progress } from '../support/findings.js';
import { basicAuthorization, callProvider, failureOf } from '../support/http.js';
import { parseJson } from '../support/json.js';
import { paymentIdOfRefund } from './fields.js';
import { readOwn, transactionFacts } from './transaction.js';

const ORIGINS: Record<Environment, string> = {
  live: 'https://api.midtrans.com',
  test: 'https://api.sandbox.midtrans.com',
};

/** The server key opens no list, so there is no sweep. */
export function statusApi(account: AccountConfig, environment: Environment): ProviderApi {
  const origin = account.apiBaseUrl?.replace(/\/$/, '') ?? ORIGINS[environment];
  const headers = { accept: 'application/json', authorization: basicAuthorization(`${account.apiKey!.reveal()}:`) };
  const status = (id: string, gate: Gate): Promise<Fields | undefined> =>
    callProvider(gate, { url: `${origin}/v2/${encodeURIComponent(id)}/status`, headers, read: transactionIn });

  async function query(target: QueryTarget, gate: Gate): Promise<Answer> {
    const id = target.kind === 'refund' ? paymentIdOfRefund(target.id) : target.id;
    const transaction = await status(id, gate);
    if (transaction === undefined) return { found: false };
    if (transaction.transaction_id !== id && transaction.order_id !== id) throw new ProviderFailure('bad_reply');
    const reading = readOwn(transaction, account.merchantId, () => ({
      outcome: 'read',
      facts: transactionFacts(transaction, new Date()),
    }));
    if (reading.outcome !== 'read') return { found: true, reading, progress: 'in_progress' };
    if (target.kind !== 'refund') return { found: true, reading, progress: progressOf(reading.facts, target) };

    // Its sibling refunds are left out, or one of them could pass for the refund that a hint expects.
    const facts = reading.facts.filter((fact) => fact.kind !== 'refund' || fact.refundId === target.id);
    const refund = facts.find((fact) => fact.kind === 'refund');
    if (refund === undefined) return { found: false };
    const progress = refund.state === 'pending' ? 'in_progress' : 'final';
    return { found: true, reading: { outcome: 'read', facts }, progress };
  }

  return {
    requestsPerSecond: 10,
    // Nor does Snap send a notification when its page expires.
    omitsUnstarted: true,
    // A URL cannot hold "." or ".." as a segment.
    canQuery: ({ kind, id }) => ['payment', 'order', 'refund'].includes(kind) && !/^\.\.?$/.test(id),
    query,
    async checkKey(gate) {
      await status(randomUUID(), gate);
    },
  };
}

/** The real code may be in the body of a 200. Beside a transaction it is no error: 407 only means expired. */
function transactionIn(body: Buffer, httpStatus: number): Fields | undefined {
  const reply = optionalFields(parseJson(body));
  if (reply.transaction_status !== undefined) return reply;
  const code = Number(reply.status_code ?? httpStatus);
  if (code === 404) return undefined;
  throw failureOf(code || httpStatus) ?? new ProviderFailure('bad_reply');
}

function progressOf(facts: readonly ProviderFact[], target: QueryTarget): Progress {
  const state = facts.find((fact) => fact.kind === 'payment')?.state;
  if (state === 'pending' || state === 'authorized') return 'in_progress';
  // Snap lets the customer try again under the same order id.
  return state === 'captured' || target.kind === 'payment' ? 'final' : 'unpaid';
}
