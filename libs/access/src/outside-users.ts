import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { Settings } from '#config';
import { Database, sql, type Tx } from '#database';
import { log, Refusal } from '#kernel';
import type { AuditActor } from './actor.js';
import { noteIfApprover } from './approvers.js';
import { AuditLog } from './audit-log.js';
import type { Identity } from './claims.js';
import { Keys } from './keys.js';
import { Logins } from './logins.js';
import { mappedRole } from './mapped-role.js';
import { removeSecondFactor } from './second-factors.js';
import { User, type UserRole } from './user.entity.js';
import { endLogins, Users, type UserView } from './users.js';

type Outsider = Pick<Identity, 'issuer' | 'subject'>;

/** Users whom an identity provider signs in, and whose role it decides. */
@Injectable()
export class OutsideUsers {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly keys: Keys,
    private readonly logins: Logins,
    private readonly audit: AuditLog,
  ) {}

  /** Returns the new login's token. */
  async signIn(identity: Identity): Promise<string> {
    const { issuer, subject, groups } = identity;
    const role = mappedRole(this.settings.current.signIn.oidc, identity);
    const actor = { person: issuer, credential: 'sso' };
    const token = await this.database.transaction(async (tx) => {
      // There may be no row to lock yet.
      await sql(tx, 'SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))', [issuer, subject]);
      const known = await tx.findOne(User, { where: { issuer, subject }, lock: { mode: 'pessimistic_write' } });
      if (!role) return known ? this.shutOut(tx, known, actor) : undefined;
      if (known?.disabled && !known.unmapped) {
        throw new Refusal('forbidden', 'user_disabled', `An admin has disabled ${known.name}.`);
      }
      const user = known ?? (await this.add(tx, identity, role, actor));
      await tx.update(User, user.id, { issuer, subject, groups: [...groups], role, disabled: false, unmapped: false });
      if (user.role !== role || user.disabled) {
        await noteIfApprover(tx, user.name, role);
        await this.keys.limitKeysOf(tx, user.name, role, actor);
        await this.audit.recordForUser(tx, actor, 'user.change', user.name, { role, disabled: false, groups });
      }
      return this.logins.begin(tx, user, 'sso');
    });
    if (token) return token;
    log.info({ subject }, 'a person with no mapped group was refused');
    throw new Refusal('forbidden', 'no_role', 'None of your groups has a role here. Ask an admin.');
  }

  /** Makes an existing user this identity's, and ends every other way to sign in as them. */
  connect(name: string, { issuer, subject }: Outsider, actor: AuditActor): Promise<UserView> {
    return this.database.transaction(async (tx) => {
      const user = await this.users.lock(tx, name);
      const other = await tx.findOneBy(User, { issuer, subject });
      if (other) throw new Refusal('conflict', 'identity_in_use', `That identity signs in as ${other.name} already.`);
      await endLogins(tx, user);
      await removeSecondFactor(tx, user.id);
      await sql(
        tx,
        `UPDATE users SET issuer = $2, subject = $3, groups = '{}', password_hash = NULL, known_to = '{}' WHERE id = $1`,
        [user.id, issuer, subject],
      );
      await this.audit.recordForUser(tx, actor, 'user.connect', user.name, { issuer, subject });
      return user;
    });
  }

  private async add(tx: Tx, identity: Identity, role: UserRole, actor: AuditActor): Promise<UserView> {
    const { issuer, subject, name, groups } = identity;
    const taken = await takenName(tx, identity);
    if (taken) {
      const advice = `If that is you, an admin can connect it to the subject ${subject} with: paidonce users connect`;
      throw new Refusal('conflict', 'name_taken', `The name ${taken} is in use here. ${advice}`);
    }
    const user = await this.users.add(tx, { name, role }, actor);
    await this.audit.recordForUser(tx, actor, 'user.create', user.name, { role, issuer, subject, groups });
    return user;
  }

  private async shutOut(tx: Tx, user: UserView, actor: AuditActor): Promise<undefined> {
    await tx.update(User, user.id, { groups: [] });
    if (user.disabled) return;
    await tx.update(User, user.id, { disabled: true, unmapped: true });
    await endLogins(tx, user);
    await this.keys.revokeStaffKeysOf(tx, user.name, actor);
    await this.audit.recordForUser(tx, actor, 'user.change', user.name, { disabled: true, groups: [] });
  }
}

/**
 * Such a person is refused, and not given another name: under two names, they could approve their own proposals.
 * A key's owner is a person too, whose keys the new user's role would lower.
 */
async function takenName(tx: Tx, { name, aliases, isNameVerified }: Identity): Promise<string | undefined> {
  const user = await tx.findOneBy(User, [{ name }, { name: In(aliases), issuer: IsNull(), disabled: false }]);
  if (user || isNameVerified) return user?.name;
  return (await sql(tx, 'SELECT FROM api_keys WHERE lower(trim(owner)) = $1 LIMIT 1', [name])).length > 0
    ? name
    : undefined;
}
