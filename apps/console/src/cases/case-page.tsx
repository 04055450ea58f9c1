import { Flex, Group, Stack, Text, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, LIVE, unwrap, useGet, type Reply } from '../api/client';
import { useSend } from '../api/use-send';
import { PaymentLink } from '../orders/payments';
import { PaymentStory } from '../orders/story';
import { useHasRole } from '../shell/me';
import { ActDialog } from '../ui/act-dialog';
import { useDraft } from '../ui/drafts';
import { Form, Submit } from '../ui/form';
import { Data, Fields, Page, Panel } from '../ui/page';
import { Proposals } from '../ui/proposals';
import { Loaded } from '../ui/states';
import { column, Rows } from '../ui/table';
import { FailureCallout } from '../ui/failure-code';
import { Amount, Go, Id, OrderLink, Status, Tag, Time, useItemId, words } from '../ui/values';
import { AssignDialog } from './assign-dialog';
import { OrderPayments } from './order-payments';
import { ResolveButtons } from './resolve-dialog';

type Case = Reply<'/v1/cases/{id}'>;
type Payment = Reply<'/v1/payments/{account}/{paymentId}'>;
type Side = Readonly<Record<string, unknown>>;

/** Where the work is done, for a case whose cause lies on another page. */
const RELATED: Partial<Record<Case['kind'], [to: string, label: string]>> = {
  processing_failed: ['/receipts?status=needs_review', 'Receipts to review'],
  delivery_failed: ['/deliveries?status=dead', 'Dead deliveries'],
  settlement_difference: ['/payouts', 'Payouts'],
  bank_difference: ['/bank', 'Bank lines'],
};

/** The kinds whose evidence gives a failure code as its reason. */
const FAILURES: readonly Case['kind'][] = ['processing_failed', 'environment_mismatch', 'delivery_failed'];

export function CasePage(): ReactNode {
  const query = useGet('/v1/cases/{id}', { path: { id: useItemId() } }, LIVE);
  return <Loaded query={query}>{(found) => <CaseView found={found} />}</Loaded>;
}

function CaseView({ found }: { found: Case }): ReactNode {
  const { id, kind, status, summary, advice, evidence } = found;
  const canAct = useHasRole('finance', 'operator');
  const related = RELATED[kind];
  const payment = usePayment(found);
  const { expected, received, ...rest } = evidence as { expected?: Side; received?: Side };
  return (
    <Page
      title={`Case ${id}: ${words(kind).toLowerCase()}`}
      status={<Status of={status} />}
      about={summary}
      actions={canAct && <CaseActions found={found} />}
    >
      <Proposals target={`case:${id}`} />
      <Flex gap="md" wrap="wrap" align="flex-start">
        <Stack flex="2 1 32rem" miw={0}>
          {status === 'open' && FAILURES.includes(kind) && <FailureCallout code={evidence.reason as string} />}
          {status === 'open' && (
            <Panel title="What to do" padded>
              <p style={{ margin: 0 }}>
                {advice} {related && <Go to={related[0]}>{related[1]}</Go>}
              </p>
              {canAct && (
                <Group gap="xs" mt="sm">
                  <ResolveButtons cases={[found]} button={{ px: 'sm' }} />
                </Group>
              )}
            </Panel>
          )}
          {payment?.order && <OrderPayments reference={payment.order} current={payment} />}
          {payment && <PaymentStory account={payment.account} paymentId={payment.id} />}
          {(expected ?? received) && <Comparison kind={kind} expected={expected ?? {}} received={received ?? {}} />}
          {Object.keys(rest).length > 0 && (
            <Panel title="Evidence" padded>
              <Data value={rest} />
            </Panel>
          )}
        </Stack>
        <Stack flex="1 1 20rem" miw={0}>
          <CaseDetails found={found} payment={payment} />
          <Notes found={found} canWrite={canAct} />
        </Stack>
      </Flex>
    </Page>
  );
}

/** The payment that a case is about, as it stands today. */
function usePayment({ account, paymentId }: Case): Payment | undefined {
  const path = { account: account!, paymentId: paymentId! };
  return useGet('/v1/payments/{account}/{paymentId}', { path }, { ...LIVE, enabled: Boolean(account && paymentId) })
    .data;
}

function CaseActions({ found }: { found: Case }): ReactNode {
  const { id, status, resolution } = found;
  const params = { path: { id } };
  if (status === 'open') return <AssignDialog cases={[found]} />;
  if (resolution === 'cause_removed') return null;
  return (
    <ActDialog
      label="Reopen"
      about="Take the decision back, with new entries."
      params={{}}
      send={(body) => unwrap(api.POST('/v1/cases/{id}/reopen', { params, body }))}
    />
  );
}

function Comparison({ kind, expected, received }: { kind: Case['kind']; expected: Side; received: Side }): ReactNode {
  // An order may hold a checkout's id and its payment another id, so only the case's kind shows a real mismatch.
  const differs = (field: string): boolean =>
    field === 'providerReference'
      ? kind === 'reference_mismatch'
      : expected[field] != null && received[field] != null && expected[field] !== received[field];
  const rows = Object.keys({ ...expected, ...received }).map((id) => ({ id, wanted: expected[id], got: received[id] }));
  return (
    <Panel title="Expected and received" className="panel whole-ids">
      <Rows<(typeof rows)[number]>
        rows={rows}
        columns={[
          column('Field', ({ id }) => words(id)),
          column('Expected', ({ wanted }) => <Data value={wanted} />),
          column('Received', ({ id, got }) => (
            <Group gap="xs" wrap="nowrap">
              <Data value={got} />
              {differs(id) && <Tag tone="warn">Differs</Tag>}
            </Group>
          )),
        ]}
      />
    </Panel>
  );
}

function CaseDetails({ found, payment }: { found: Case; payment?: Payment }): ReactNode {
  const { status, inSuspense, amount, currency, resolution, resolutionDetail, resolutionActId: actId } = found;
  const figure = <Amount value={amount} currency={currency} />;
  const figures =
    status === 'open'
      ? { [inSuspense ? 'In suspense' : 'Amount']: figure }
      : {
          'Amount then': figure,
          'In suspense now':
            inSuspense && payment?.currency === currency ? (
              <Amount value={payment.suspense} currency={currency} />
            ) : undefined,
        };
  const outcome = resolution && {
    Resolved: <Time at={found.resolvedAt} />,
    Outcome: [words(resolution), resolutionDetail].filter(Boolean).join(': '),
    By: actId ? <Go to={`/audit?actId=${actId}`}>{found.resolvedBy}</Go> : found.resolvedBy,
    Reason: found.resolutionReason,
  };
  return (
    <Panel title="Details" padded>
      <Fields
        of={{
          ...figures,
          Order: <OrderLink reference={found.order} />,
          Payment: payment ? <PaymentLink payment={payment} /> : <Id of={found.paymentId} />,
          Account: found.account,
          Owner: found.owner,
          Opened: <Time at={found.openedAt} />,
          ...outcome,
        }}
      />
    </Panel>
  );
}

function Notes({ found: { id, notes }, canWrite }: { found: Case; canWrite: boolean }): ReactNode {
  const [text, setText] = useDraft('note', '');
  const add = useSend({
    mutationFn: (body: { text: string }) =>
      unwrap(api.POST('/v1/cases/{id}/notes', { params: { path: { id } }, body })),
    onSuccess: () => setText(''),
  });
  return (
    <Panel title="Notes" padded>
      <Stack gap="sm">
        {notes.map((note) => (
          <div key={note.id}>
            <Text size="xs" c="dimmed">
              {note.author}, <Time at={note.at} />
            </Text>
            <Text size="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {note.text}
            </Text>
          </div>
        ))}
        {canWrite ? (
          <Form onSubmit={add.mutate}>
            <Textarea
              name="text"
              aria-label="New note"
              placeholder="What you found out"
              required
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
            <Submit of={add} variant="default">
              Add note
            </Submit>
          </Form>
        ) : (
          notes.length === 0 && <span className="muted">None.</span>
        )}
      </Stack>
    </Panel>
  );
}
