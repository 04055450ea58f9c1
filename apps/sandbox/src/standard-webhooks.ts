import { Webhook } from 'standardwebhooks';
import { unixSeconds } from './times.js';

export function signedHeaders(secret: string, id: string, now: Date, body: string): Record<string, string> {
  return {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': `${unixSeconds(now)}`,
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
}
