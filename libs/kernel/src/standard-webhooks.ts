import { createHmac, createSecretKey } from 'node:crypto';

/** Gives the `v1` entry of a `webhook-signature` header. */
export type Signer = (id: string, timestamp: string, body: Buffer | string) => string;

/** The reference library hashes in JavaScript, which is slow on the hot path. The tests check this against it. */
export function standardWebhooksSigner(secret: string): Signer {
  const key = createSecretKey(secret.replace(/^whsec_/, ''), 'base64');
  return (id, timestamp, body) =>
    `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64')}`;
}
