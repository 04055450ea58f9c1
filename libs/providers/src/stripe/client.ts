import type Stripe from 'stripe';
import type { Secret } from '#config';
import { ProviderFailure, type Gate } from '../api.js';
import { isFields, type Fields } from '../support/fields.js';
import { callProvider } from '../support/http.js';
import { parseJson } from '../support/json.js';
import { loadSdk } from './sdk.js';

const PAGE_SIZE = 100;

interface Page {
  readonly items: Fields[];
  /** Where the next page starts. Absent on the last one. */
  readonly next?: string;
}

type Call = (sdk: Stripe) => Promise<object>;
type ListCall = (sdk: Stripe, paging: Stripe.PaginationParams) => Promise<object>;

/** Stripe's SDK inside the account's request budget. Replies are untyped, to be read as warily as webhooks are. */
export class StripeClient {
  private readonly sdk: Stripe;

  constructor(apiKey: Secret, baseUrl = 'https://api.stripe.com') {
    const Sdk = loadSdk();
    this.sdk = new Sdk(apiKey.reveal(), { maxNetworkRetries: 0, telemetry: false, httpClient: transport(baseUrl) });
  }

  /** Undefined if Stripe has no such object. */
  find(gate: Gate, call: Call): Promise<Fields | undefined> {
    return gate(async () => {
      try {
        return (await call(this.sdk)) as Fields;
      } catch (error) {
        const { detail, statusCode } = error as { detail?: unknown; statusCode?: number };
        if (statusCode === 404) return undefined;
        throw detail instanceof ProviderFailure ? detail : new ProviderFailure('bad_reply');
      }
    });
  }

  async page(gate: Gate, after: string | undefined, call: ListCall): Promise<Page> {
    const reply = await this.find(gate, (sdk) => call(sdk, { limit: PAGE_SIZE, starting_after: after }));
    const items = reply?.data;
    if (!Array.isArray(items) || !items.every(isFields)) throw new ProviderFailure('bad_reply');
    if (reply?.has_more !== true) return { items };
    const next = items.at(-1)?.id;
    if (typeof next !== 'string' || next === after) throw new ProviderFailure('bad_reply');
    return { items, next };
  }

  /** For lists that are known to be short, such as one payment's refunds. */
  async all(gate: Gate, call: ListCall): Promise<Fields[]> {
    const items: Fields[] = [];
    let after: string | undefined;
    do {
      const page = await this.page(gate, after, call);
      items.push(...page.items);
      after = page.next;
    } while (after !== undefined);
    return items;
  }
}

const ALREADY_GATED: Gate = (request) => request();

/**
 * With its own transport the SDK repeats a request after a reset even when retries are off, loses the status of a reply
 * that is not JSON, and takes any JSON without an `error` for a success.
 */
function transport(baseUrl: string): Stripe.HttpClient {
  const origin = baseUrl.replace(/\/$/, '');
  return {
    getClientName: () => 'undici',
    makeRequest: (_host, _port, path, _method, headers) =>
      callProvider(ALREADY_GATED, {
        url: origin + path,
        headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)])),
        read(body, status) {
          const json = parseJson(body);
          if (status === 200 && !isFields(json)) throw new ProviderFailure('bad_reply');
          return {
            getStatusCode: () => status,
            getHeaders: () => ({}),
            getRawResponse: () => body,
            toStream: () => body,
            toJSON: () => Promise.resolve(status === 200 ? json : { error: {} }),
          };
        },
      }),
  };
}
