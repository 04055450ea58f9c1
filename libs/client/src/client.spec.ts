import { createHmac } from 'node:crypto';
import { inspect } from 'node:util';
import { InvalidEventError, Paidonce, PaidonceError, verifyEvent } from './index.js';

const ORDER = { reference: 'A/1', amount: '90.00', adjustments: { tax: '0.00' }, metadata: { a: 1, b: 2 } };
const TERMS = { reference: 'A/1', account: 'main', amount: '90', currency: 'EUR' };
const LOST = new TypeError('fetch failed');

const problem = (status: number, code: string, headers = {}) =>
  Response.json({ status, code, detail: 'Why.' }, { status, headers });

function answering(replies: (Response | Error)[], retries = 1) {
  const sent: string[] = [];
  const fetch = async (url: unknown, { method, body }: RequestInit = {}) => {
    sent.push([method, url, body].filter(Boolean).join(' '));
    const reply = replies.shift()!;
    if (reply === LOST) throw reply;
    return reply as Response;
  };
  return { paidonce: new Paidonce({ url: 'http://paidonce.invalid/', key: 'a-secret', retries, fetch }), sent };
}

describe('calls', () => {
  it.each([
    ['no answer', LOST],
    ['a 503', problem(503, 'database_unavailable')],
    ['a 429', problem(429, 'throttled')],
    ["a proxy's page", new Response('<h1>Bad Gateway</h1>', { status: 502 })],
  ])('sends the same again after %s', async (_trouble, first) => {
    const { paidonce, sent } = answering([first, Response.json(ORDER)]);
    expect(await paidonce.orders.register(TERMS)).toEqual(ORDER);
    expect(sent).toEqual(Array(2).fill(`POST http://paidonce.invalid/v1/orders ${JSON.stringify(TERMS)}`));
  });

  it.each([
    ['a refusal', [problem(409, 'order_conflict')], { status: 409, code: 'order_conflict', detail: 'Why.' }],
    ['a long Retry-After', [problem(429, 'throttled', { 'retry-after': '60' })], { status: 429 }],
    ['a redirect', [new Response('', { status: 301 })], { code: 'unexpected_reply' }],
    ['a page that is not JSON', [new Response('<h1>Hello</h1>')], { code: 'unexpected_reply' }],
    ['its last try', [LOST, LOST], { status: 0, code: 'unreachable', cause: LOST }],
  ])('gives up at %s', async (_trouble, replies, expected) => {
    const { paidonce, sent } = answering([...replies]);
    const error = await paidonce.orders.get('A/1').catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(PaidonceError);
    expect(error).toMatchObject(expected);
    expect(sent).toEqual(replies.map(() => 'GET http://paidonce.invalid/v1/orders/A%2F1'));
  });

  it('waits as Retry-After says, until it is aborted', async () => {
    const { paidonce, sent } = answering([problem(503, 'database_unavailable', { 'retry-after': '5' })]);
    const call = paidonce.orders.get('A', { signal: AbortSignal.timeout(500) });
    await expect(call).rejects.toMatchObject({ name: 'TimeoutError' });
    expect(sent).toHaveLength(1);
  });

  it.each([
    ['its own lost change', { amount: '90', metadata: { b: 2, a: 1 } }, ORDER],
    ["another's change", { amount: '900' }, 'order_changed'],
  ])('knows %s behind a stale version', async (_cause, terms, expected) => {
    const { paidonce } = answering([LOST, problem(409, 'order_changed'), Response.json(ORDER)]);
    expect(await paidonce.orders.amend('A/1', { ...terms, version: 1 }).catch(({ code }) => code)).toEqual(expected);
  });

  it('refuses what would name another route or lacks a key, and never shows its key', async () => {
    const { paidonce, sent } = answering([]);
    for (const reference of ['', '..']) await expect(paidonce.orders.get(reference)).rejects.toThrow('reference');
    expect(sent).toEqual([]);
    expect(() => new Paidonce({ url: 'localhost:3000', key: 'k' })).toThrow('url must');
    expect(() => new Paidonce({ url: 'http://paidonce.invalid', key: undefined! })).toThrow('key must');
    expect(inspect(paidonce, { depth: 9 })).not.toContain('a-secret');
  });
});

it("moves the feed's cursor only past pages that were handled", async () => {
  const page = (nextCursor: string, ...ids: string[]) => Response.json({ data: ids.map((id) => ({ id })), nextCursor });
  const { paidonce, sent } = answering([page('2', 'a', 'b'), page('4', 'c', 'd'), page('4', 'c', 'd'), page('4')]);
  const feed = paidonce.events({ limit: 2 });
  const seen = [];
  for await (const { id } of feed) if (seen.push(id) === 3) break;
  expect(feed.cursor).toBe('2');
  for await (const { id } of feed) seen.push(id);
  expect([seen.join(''), feed.cursor]).toEqual(['abccd', '4']);
  expect(sent.map((request) => request.split('cursor=')[1])).toEqual([undefined, '2', '2', '4']);
});

describe('verifyEvent', () => {
  const key = Buffer.from('a key of twenty-four bytes');
  const secret = `whsec_${key.toString('base64')}`;
  const body = '{"id":"evt_1", "type":"order.paid", "data":{"name":"Zoë"}}';
  const signed = (ageSeconds = 0, signedBody = body) => {
    const time = Math.floor(Date.now() / 1000) - ageSeconds;
    const signature = createHmac('sha256', key).update(`evt_1.${time}.${signedBody}`).digest('base64');
    return { 'webhook-id': 'evt_1', 'Webhook-Timestamp': `${time}`, 'webhook-signature': `v1,b2xk v1,${signature}` };
  };

  it.each([
    ['text', body, signed],
    ['bytes', Buffer.from(body), signed],
    ["a Fetch request's parts", new TextEncoder().encode(body).buffer, () => new Headers(signed())],
  ])('takes %s', (_form, given, headers) => expect(verifyEvent(given, headers(), secret)).toEqual(JSON.parse(body)));

  it.each([
    ['another body', () => signed(0, `${body} `)],
    ['another id', () => ({ ...signed(), 'webhook-id': 'evt_2' })],
    ['an old signature', () => signed(400)],
    ['one from the future', () => signed(-400)],
    ['no headers', () => ({})],
  ])('refuses %s', (_fault, headers) => expect(() => verifyEvent(body, headers(), secret)).toThrow(InvalidEventError));

  it.each(['not JSON', '', 'null', '[]', undefined])('answers 400 to the signed body %p', (given) =>
    expect(() => verifyEvent(given, signed(0, given ?? 'left unread'), secret)).toThrow(
      expect.objectContaining({ name: 'InvalidEventError', statusCode: 400 }),
    ),
  );

  it('says what a mistake in set-up is', () => {
    expect(() => verifyEvent(JSON.parse(body), signed(), secret)).toThrow('raw body');
    expect(() => verifyEvent(body, signed(), undefined!)).toThrow('secret');
  });
});
