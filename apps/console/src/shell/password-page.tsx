import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, unwrap, useGet } from '../api/client';
import { useSend } from '../api/use-send';
import { Form, Submit } from '../ui/form';
import { useNotify } from '../ui/notices';
import { Page, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { useMe } from './me';

export function PasswordPage(): ReactNode {
  const login = useGet('/v1/login');
  const { person } = useMe();
  const notify = useNotify();
  const navigate = useNavigate();
  const save = useSend({
    mutationFn: async ({ again, ...body }: { password: string; again: string; currentPassword?: string }) => {
      if (again !== body.password) throw new Error('The two new passwords differ.');
      await unwrap(api.PUT('/v1/login/password', { body }));
    },
    onSuccess: () => {
      void navigate('/');
      notify('Your password is set, and your other logins have ended.');
    },
  });
  const secret = { type: 'password', required: true, autoComplete: 'new-password' };
  return (
    <Page title="Password" about={`You sign in as ${person}.`}>
      <Panel padded maw={440}>
        <Loaded query={login}>
          {({ byLink }) => (
            <Form onSubmit={save.mutate}>
              {!byLink && (
                <TextInput
                  {...secret}
                  name="currentPassword"
                  label="Current password"
                  autoComplete="current-password"
                />
              )}
              <TextInput {...secret} name="password" label="New password" description="At least 12 characters." />
              <TextInput {...secret} name="again" label="Repeat it" />
              <Submit of={save}>Set password</Submit>
            </Form>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
