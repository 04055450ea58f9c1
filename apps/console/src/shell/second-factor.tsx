import { Button, CopyButton, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { renderSVG } from 'uqr';
import { api, unwrap } from '../api/client';
import { useSend } from '../api/use-send';
import { Copyable } from '../ui/copyable';
import { Form, Submit } from '../ui/form';
import { Callout } from '../ui/states';

interface EnrolProps {
  readonly secret: string;
  readonly uri: string;
  readonly enrolled: (recoveryCodes: string[]) => void;
}

export function Enrol({ secret, uri, enrolled }: EnrolProps): ReactNode {
  const confirm = useSend({
    mutationFn: (body: { code: string }) => unwrap(api.PUT('/v1/login/second-factor', { body })),
    onSuccess: ({ recoveryCodes }) => enrolled(recoveryCodes),
    gcTime: 0,
  });
  // Scanners need the margin of four modules.
  const picture = `data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`;
  return (
    <Form onSubmit={confirm.mutate}>
      <Text size="sm">Scan this with an authenticator app, or type the secret into it.</Text>
      <img src={picture} alt="The secret, for scanning" width={220} height={220} />
      <Copyable text={secret} />
      <TextInput
        name="code"
        label="Code"
        description="The six digits that the app then shows."
        inputMode="numeric"
        autoComplete="one-time-code"
        required
      />
      <Submit of={confirm}>Confirm</Submit>
    </Form>
  );
}

export function RecoveryCodes({ codes, done }: { codes: string[]; done: () => void }): ReactNode {
  return (
    <Stack>
      <Callout tone="warn">
        Keep these recovery codes apart from your phone. Each takes the place of the app once. They are not shown again.
      </Callout>
      <ul aria-label="Recovery codes">
        {codes.map((code) => (
          <li key={code}>
            <code>{code}</code>
          </li>
        ))}
      </ul>
      <CopyButton value={codes.join('\n')}>
        {({ copied, copy }) => (
          <Button variant="default" onClick={copy}>
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </CopyButton>
      <Button onClick={done}>Continue</Button>
    </Stack>
  );
}
