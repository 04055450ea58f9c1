import { Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, unwrap, useGet, type Reply } from '../api/client';
import { useSend } from '../api/use-send';
import { Form, Submit } from '../ui/form';
import { Page, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { useMe } from './me';
import { Enrol, RecoveryCodes } from './second-factor';

export function SecondFactorPage(): ReactNode {
  return (
    <Page title="Second factor" about={`You sign in as ${useMe().person}.`}>
      <Panel padded maw={440}>
        <Loaded query={useGet('/v1/login')}>{(login) => <Steps {...login} />}</Loaded>
      </Panel>
    </Page>
  );
}

function Steps({ sso, byLink, recoveryCodesLeft }: Reply<'/v1/login'>): ReactNode {
  const navigate = useNavigate();
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();
  const offer = useSend({
    mutationFn: (body: { currentPassword?: string }) => unwrap(api.POST('/v1/login/second-factor', { body })),
    gcTime: 0,
  });
  if (sso) return <Text size="sm">You use single sign-on, so your identity provider looks after this.</Text>;
  if (recoveryCodes) return <RecoveryCodes codes={recoveryCodes} done={() => void navigate('/')} />;
  if (offer.data) return <Enrol {...offer.data} enrolled={setRecoveryCodes} />;
  return (
    <Form onSubmit={offer.mutate}>
      <Text size="sm">
        {recoveryCodesLeft === null
          ? 'You have none. With one, signing in also takes a code from an authenticator app.'
          : `It is on. Recovery codes left: ${recoveryCodesLeft}. A new one replaces it and those codes.`}{' '}
        Setting one up ends your other logins.
      </Text>
      {!byLink && (
        <TextInput name="currentPassword" type="password" label="Password" autoComplete="current-password" required />
      )}
      <Submit of={offer}>{recoveryCodesLeft === null ? 'Set it up' : 'Set up a new one'}</Submit>
    </Form>
  );
}
