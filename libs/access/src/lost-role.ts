import type { OidcConfig } from '#config';
import { sql, type Tx } from '#database';
import type { Role } from '#kernel';
import { userName, type Actor } from './actor.js';
import { mappedRole, type Mapped } from './mapped-role.js';

/** Whether the person can no longer act as they did. It asks about the person, so replacing a key loses nothing. */
export async function hasLostRole(tx: Tx, oidc: OidcConfig | undefined, actor: Actor): Promise<boolean> {
  const name = userName(actor.person);
  const roles = await rolesToday(tx, oidc, name, actor);
  if (roles.some((role) => role === actor.role || role === 'admin')) return false;
  if (/^(?:key|login):/.test(actor.credential)) return true;
  // Someone who imports on the command line may never have had a role to lose.
  return (await sql(tx, 'SELECT FROM approvers WHERE person = $1', [name])).length > 0;
}

/** No key outranks its user, so keys count only for a person who is no user. */
async function rolesToday(tx: Tx, oidc: OidcConfig | undefined, name: string, { accounts }: Actor): Promise<Role[]> {
  const [user] = await sql<Mapped & { role: Role; disabled: boolean }>(
    tx,
    'SELECT role, disabled, issuer, groups FROM users WHERE name = $1',
    [name],
  );
  if (user) {
    const role = user.issuer === null ? user.role : mappedRole(oidc, user);
    return role && !user.disabled ? [role] : [];
  }
  const keys = await sql<{ owner: string; role: Role }>(
    tx,
    `SELECT DISTINCT owner, role FROM api_keys WHERE revoked_at IS NULL
       AND (expires_at IS NULL OR expires_at > now()) AND (accounts IS NULL OR accounts @> $1::text[])`,
    [accounts ?? null],
  );
  // Not in SQL: in the C locale, `lower` leaves a letter such as É as it is.
  return keys.filter(({ owner }) => userName(owner) === name).map(({ role }) => role);
}
