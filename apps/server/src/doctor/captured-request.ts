import { readFileSync } from 'node:fs';
import { errorCode } from '#database';
import { Refusal } from '#kernel';
import type { WebhookRequest } from '#providers';

interface CapturedRequest extends WebhookRequest {
  /** From the request line, if the file has one. */
  readonly account?: string;
}

export function readCapturedRequest(path: string): CapturedRequest {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new Refusal('invalid', 'unreadable_request', `${path} cannot be read (${errorCode(error)}).`);
  }
  const text = bytes.toString('latin1');
  const gap = /\r?\n\r?\n/.exec(text);
  if (!gap) {
    throw new Refusal('invalid', 'unreadable_request', `${path} must hold the headers, an empty line, then the body.`);
  }
  const head = text.slice(0, gap.index);
  const fields = [...head.matchAll(/^([\w-]+):(.*)$/gm)];
  const headers = Object.fromEntries(fields.map(([, name, value]) => [name!.toLowerCase(), value!.trim()]));
  const rest = bytes.subarray(gap.index + gap[0].length);
  // An editor may have ended the file with a line break that the request did not have.
  const stated = Number(headers['content-length'] ?? rest.length);
  const body = /^\r?\n$/.test(rest.toString('latin1', stated)) ? rest.subarray(0, stated) : rest;
  return { headers, body, account: /POST \S*\/webhooks\/([\w.-]+)/.exec(head)?.[1] };
}
