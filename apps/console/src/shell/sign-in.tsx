import { Button, Container, Divider, Stack, Text, TextInput, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, unwrap, useGet } from '../api/client';
import { useSend } from '../api/use-send';
import { Form, Submit } from '../ui/form';
import { Failure, Loaded, Loading } from '../ui/states';
import { Brand } from './brand';
import { Enrol, RecoveryCodes } from './second-factor';

const WANTED_PAGE = 'paidonce:wanted-page';
const ONCE = { staleTime: 'static', refetchOnWindowFocus: false, meta: { once: true } } as const;

function SignInPanel({ children }: { children: ReactNode }): ReactNode {
  return (
    <Container component="main" size={400} py="12vh">
      <title>Sign in · paidonce</title>
      <Stack className="panel" p="xl">
        <Brand />
        <Title order={1}>Sign in</Title>
        {children}
      </Stack>
    </Container>
  );
}

/** A full page load drops the previous user's cached data. */
function enter(): void {
  if (location.pathname.startsWith('/sign-in')) location.replace('/');
  else location.reload();
}

interface EnrolledProps {
  readonly enrolled: (recoveryCodes: string[]) => void;
}

export function SignIn({ enrolled }: EnrolledProps): ReactNode {
  return (
    <SignInPanel>
      <Loaded query={useGet('/v1/login/options')}>
        {({ awaits }) => {
          if (!awaits) return <FirstStep />;
          return (
            <>
              {awaits === 'code' ? <CodeStep /> : <EnrolStep enrolled={enrolled} />}
              <GiveUp />
            </>
          );
        }}
      </Loaded>
    </SignInPanel>
  );
}

export function Enrolled({ recoveryCodes }: { recoveryCodes: string[] }): ReactNode {
  return (
    <SignInPanel>
      <RecoveryCodes codes={recoveryCodes} done={enter} />
    </SignInPanel>
  );
}

/** `error` is why a link or the identity provider did not sign them in. */
function FirstStep({ error }: { error?: Error }): ReactNode {
  const sso = useGet('/v1/login/options').data?.sso;
  const signIn = useSend({
    mutationFn: async (body: Record<'name' | 'password', string>) => {
      await unwrap(api.POST('/v1/login', { body }));
      return unwrap(api.GET('/v1/login/options'));
    },
    onSuccess: ({ awaits }) => {
      if (error || !awaits) enter();
    },
  });
  const leave = useSend({
    mutationFn: () => unwrap(api.POST('/v1/login/sso')),
    onSuccess: ({ url }) => {
      const { pathname, search } = location;
      if (!pathname.startsWith('/sign-in')) sessionStorage.setItem(WANTED_PAGE, pathname + search);
      location.assign(url);
    },
  });
  return (
    <>
      {sso && (
        <>
          <Button onClick={() => leave.mutate()} loading={leave.isPending}>
            Use single sign-on
          </Button>
          <Failure error={leave.error} />
          <Divider label="or" />
        </>
      )}
      <Form onSubmit={signIn.mutate}>
        <TextInput name="name" label="Name" autoComplete="username" autoCapitalize="none" required autoFocus={!sso} />
        <TextInput name="password" type="password" label="Password" autoComplete="current-password" required />
        <Failure error={signIn.error ?? error} />
        <Button type="submit" variant={sso ? 'default' : 'filled'} loading={signIn.isPending}>
          Sign in
        </Button>
      </Form>
      <Text size="xs" c="dimmed">
        No password? Ask an admin for a sign-in link. The first user is made with <code>paidonce users create</code>.
      </Text>
    </>
  );
}

function CodeStep(): ReactNode {
  const verify = useSend({
    mutationFn: (body: { code: string }) => unwrap(api.POST('/v1/login/code', { body })),
    onSuccess: enter,
  });
  return (
    <Form onSubmit={verify.mutate}>
      <TextInput
        name="code"
        label="Code"
        description="From your authenticator app, or one of your recovery codes."
        autoComplete="one-time-code"
        autoCapitalize="none"
        required
        autoFocus
      />
      <Submit of={verify}>Sign in</Submit>
    </Form>
  );
}

function EnrolStep({ enrolled }: EnrolledProps): ReactNode {
  const offer = useQuery({
    ...ONCE,
    queryKey: ['second-factor'],
    gcTime: 0,
    queryFn: () => unwrap(api.POST('/v1/login/second-factor', { body: {} })),
  });
  return (
    <>
      <Text size="sm">You need a second factor to sign in here.</Text>
      <Loaded query={offer}>{(secret) => <Enrol {...secret} enrolled={enrolled} />}</Loaded>
    </>
  );
}

function GiveUp(): ReactNode {
  const giveUp = useSend({ mutationFn: () => unwrap(api.DELETE('/v1/login/code')), onSettled: enter });
  return (
    <Button variant="default" onClick={() => giveUp.mutate()}>
      Cancel
    </Button>
  );
}

/** A link that two people handed over, in halves. */
export function JoinLink({ firstHalf }: { firstHalf: string }): ReactNode {
  const signIn = useSend({
    mutationFn: ({ secondHalf }: { secondHalf: string }) =>
      unwrap(api.POST('/v1/login/link', { body: { token: `${firstHalf}.${secondHalf.trim()}` } })),
    onSuccess: () => location.replace('/'),
  });
  return (
    <SignInPanel>
      <Form onSubmit={signIn.mutate}>
        <TextInput
          name="secondHalf"
          label="Second half"
          description="The person who approved your link sends you this."
          autoComplete="off"
          required
          autoFocus
        />
        <Submit of={signIn}>Sign in</Submit>
      </Form>
    </SignInPanel>
  );
}

export function FollowLink({ token }: { token: string }): ReactNode {
  const signIn = async (): Promise<string> => {
    await unwrap(api.POST('/v1/login/link', { body: { token } }));
    return '/';
  };
  return <Arrive secret={token} signIn={signIn} />;
}

export function ReturnFromProvider({ query }: { query: string }): ReactNode {
  const signIn = async (): Promise<string> => {
    await unwrap(api.PUT('/v1/login/sso', { body: { query } }));
    const wanted = sessionStorage.getItem(WANTED_PAGE);
    sessionStorage.removeItem(WANTED_PAGE);
    return wanted ?? '/';
  };
  return <Arrive secret={query} signIn={signIn} />;
}

/** Signs in with a secret from the address, which works once. `signIn` gives the path to go on to. */
function Arrive({ secret, signIn }: { secret: string; signIn: () => Promise<string> }): ReactNode {
  const { error } = useQuery({
    ...ONCE,
    queryKey: ['arrive', secret],
    queryFn: async () => {
      // With the origin, a path that begins with two slashes stays a path.
      location.replace(location.origin + (await signIn()));
      return null;
    },
  });
  if (!error) return <Loading />;
  return (
    <SignInPanel>
      <FirstStep error={error} />
    </SignInPanel>
  );
}
