import { hash, randomBytes } from 'node:crypto';

const HALVES_JOINED_BY = '.';
export const AWAITING_HALVES = 'handover:';

/** What a key or link holds for a digest until both halves exist. No secret hashes to it. */
export function awaitingHalves(actId: string): string {
  return AWAITING_HALVES + actId;
}

export function newKey(): string {
  return `po_${randomBytes(24).toString('hex')}`;
}

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** Secrets are long and random, so a plain hash protects them. One in two halves is hashed half by half. */
export function digestOf(secret: string): string {
  return joinDigests(secret.split(HALVES_JOINED_BY, 3).map((half) => hash('sha256', half)));
}

export function isInHalves(secret: string): boolean {
  return secret.includes(HALVES_JOINED_BY);
}

export function joinDigests(digests: readonly string[]): string {
  return digests.join(HALVES_JOINED_BY);
}
