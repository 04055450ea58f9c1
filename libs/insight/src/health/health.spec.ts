import { judgeAccount } from './account-problems.js';
import { explainFailure } from './failure-codes.js';
import { jobProblems } from './job-problems.js';
import { subscriberProblems } from './subscriber-problems.js';

const NOW = new Date('2027-03-01T12:00:00Z');
const ago = (seconds: number) => new Date(NOW.getTime() - seconds * 1000);
const codesOf = (problems) => problems.map(({ code }) => code);
const DAY = 24 * 3600;

const OUTCOMES = { '.': 'stored', '=': 'duplicate', x: 'bad_signature', '?': 'missing_signature', '!': 'not_stored' };

/** `story` has a letter for each request, oldest first, a second apart. */
function account(story: string, signals = {}, endedSecondsAgo = 0) {
  const requests = story
    .split('')
    .reverse()
    .map((letter, index) => ({ atMs: ago(endedSecondsAgo + index).getTime(), outcome: OUTCOMES[letter] }));
  const good = requests.find(({ outcome }) => outcome === 'stored' || outcome === 'duplicate');
  const calm = { id: 'main', repairedFrom: null, oldestDueQueryAt: null, fetchFailure: null };
  return judgeAccount({ ...calm, requests, lastGoodWebhookAt: good ? new Date(good.atMs) : null, ...signals }, NOW);
}

it.each([
  ['nothing yet', '', 'none_yet', []],
  ['a stray request before the first webhook', '?', 'none_yet', []],
  ['a stray request among good webhooks', '..?..', 'receiving', []],
  ['a stray request last', '...x', 'receiving', []],
  ['a few strays', '.?..x...?.', 'receiving', []],
  ['all refused after one good one', '.xxx', 'refused', ['webhooks_refused']],
  ['all refused from the start', '???', 'refused', ['webhooks_refused']],
  ['none can be stored', '.!!!', 'refused', ['webhooks_refused']],
  ['mended', '.xxxxxxxx.', 'receiving', []],
  ['mended, as a repeated event shows', '.xxx=', 'receiving', []],
  ['one instance of two refuses', 'x.x.x.x.x.', 'partly_refused', ['webhooks_partly_refused']],
])('judges webhooks: %s', (_name, story, state, codes) => {
  const { webhooks, problems } = account(story);
  expect([webhooks, codesOf(problems)]).toEqual([state, codes]);
});

it('names the commonest refusal, and when the run began', () => {
  expect(account('.xxx?').problems).toMatchObject([
    { severity: 'critical', detail: expect.stringContaining('matches none'), since: ago(3) },
  ]);
  expect(account('x'.repeat(20), { lastGoodWebhookAt: ago(900) }).problems).toMatchObject([{ since: ago(900) }]);
});

it("lets a quiet account's old refusals lapse, and never calls it receiving", () => {
  expect(account('.???', {}, 2 * DAY)).toEqual({ webhooks: 'quiet', problems: [] });
});

const api = (failure: string, seconds: number) => ({ failure, failingSince: ago(seconds) });
const sweeps = (lateSeconds: number, failureReason: string | null = null) => ({
  nextDueAt: ago(lateSeconds),
  failureReason,
});

it.each([
  [
    'a rejected key, and not its effects',
    { api: api('key_rejected', 0), sweeps: sweeps(DAY, 'key_rejected') },
    ['key_rejected'],
  ],
  ['a missing permission', { api: api('forbidden', 0) }, ['provider_failing']],
  ['a brief outage', { api: api('outage', 20), sweeps: sweeps(0, 'outage') }, []],
  ['a long outage', { api: api('outage', 600) }, ['provider_failing']],
  ['a sweep that cannot read its list', { sweeps: sweeps(0, 'bad_reply') }, ['sweeps_failing']],
  ['late sweeps and queries', { sweeps: sweeps(7200), oldestDueQueryAt: ago(1000) }, ['sweeps_late', 'queries_late']],
  ['a refused fetch', { fetchFailure: 'forbidden' }, ['fetch_failing']],
  ['a repair while webhooks come', { repairedFrom: ago(900) }, []],
  ['a repair with no webhook since', { repairedFrom: ago(900), lastGoodWebhookAt: ago(DAY) }, ['webhooks_missing']],
])('judges an account: %s', (_name, signals, codes) => {
  expect(codesOf(account('.', signals).problems)).toEqual(codes);
});

it.each([
  ['keeping up', { pending: 5, oldestAt: ago(2) }, []],
  ['down', { pending: 1, downSince: ago(2), outageReason: 'econnrefused' }, ['subscriber_down']],
  ['refusing one event', { pending: 1, refused: 1, refusalReason: 'http_500' }, ['deliveries_refused']],
  ['not being sent to', { pending: 1, oldestAt: ago(1000) }, ['deliveries_late']],
  ['given up on', { dead: 2 }, ['deliveries_dead']],
])('judges a subscriber that is %s', (_name, backlog, codes) => {
  const idle = { oldestAt: null, downSince: null, outageReason: null, refusalReason: null };
  const problems = subscriberProblems(
    { subscriber: 'shop', pending: 0, refused: 0, dead: 0, ...idle, ...backlog },
    NOW,
  );
  expect(codesOf(problems)).toEqual(codes);
});

it.each([
  [{ oldestDueReceiptAt: ago(5), feedHeldSince: ago(5) }, []],
  [{ oldestDueReceiptAt: ago(90) }, ['receipts_stuck']],
  [{ oldestDueReceiptAt: ago(-90), retrying: 1, retryReason: 'handler_error' }, ['receipts_retrying']],
  [{ stalledImports: 1, feedHeldSince: ago(600) }, ['imports_stalled', 'feed_stalled']],
])('judges jobs: %j', (backlog, codes) => {
  const idle = { oldestDueReceiptAt: null, retrying: 0, retryReason: null, stalledImports: 0, feedHeldSince: null };
  expect(codesOf([...jobProblems({ ...idle, ...backlog }, NOW)])).toEqual(codes);
});

it.each([
  ['bad_amount', 'Unusable amount'],
  ['key_rejected', 'Key rejected'],
  ['http_302', 'Redirected (302)'],
  ['http_403', 'Signature refused (403)'],
  ['http_422', 'Event refused (422)'],
  ['http_500', 'Error in the subscriber (500)'],
  ['http_502', 'Subscriber unavailable (502)'],
  ['und_err_headers_timeout', 'No reply'],
  ['depth_zero_self_signed_cert', 'Certificate not trusted'],
  ['constructor', 'constructor'],
])('explains %s', (code, title) => {
  expect(explainFailure(code)).toEqual({ code, title, meaning: expect.any(String), advice: expect.any(String) });
});
