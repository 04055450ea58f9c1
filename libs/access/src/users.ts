import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, sql, type Tx } from '#database';
import { clock, instant, Refusal, ROLES, type Page, type PageRequest, type ViewOf } from '#kernel';
import { isUserName, userName, type AuditActor } from './actor.js';
import { noteIfApprover } from './approvers.js';
import { AuditLog } from './audit-log.js';
import { Keys } from './keys.js';
import { StoredLogin } from './login.entity.js';
import { Passwords } from './passwords.js';
import { digestOf, newToken } from './secrets.js';
import { User } from './user.entity.js';

export const USER_ROLES = ROLES.filter((role) => role !== 'shop' && role !== 'metrics');
const LINK_HOURS = 24;

export type UserView = Omit<User, 'passwordHash' | 'linkSha256' | 'linkExpiresAt' | 'groups'>;

export const signInLinkSchema = z.object({
  /** The token is in the fragment, which browsers send to no server or proxy. */
  path: z.string(),
  expiresAt: instant,
});
export type SignInLink = ViewOf<typeof signInLinkSchema>;

export type NewUser = Pick<User, 'name' | 'role'>;
export type UserChange = Partial<Pick<User, 'role' | 'disabled'>>;

export function linkExpiry(): Date {
  return new Date(clock.nowMs() + LINK_HOURS * 3_600_000);
}

/** The staff who may sign in to the console. */
@Injectable()
export class Users {
  constructor(
    private readonly database: Database,
    private readonly passwords: Passwords,
    private readonly keys: Keys,
    private readonly audit: AuditLog,
  ) {}

  async create({ password, ...details }: NewUser & { password?: string }, actor: AuditActor): Promise<UserView> {
    const passwordHash = password === undefined ? null : await this.passwords.hash(password);
    return this.database.transaction(async (tx) => {
      const user = await this.add(tx, details, actor, passwordHash);
      await this.audit.recordForUser(tx, actor, 'user.create', user.name, { role: user.role });
      return user;
    });
  }

  /** Like the other methods that take a transaction, it leaves the audit row to its caller. */
  async add(tx: Tx, details: NewUser, actor: AuditActor, passwordHash: string | null = null): Promise<UserView> {
    const { role } = details;
    const name = userName(details.name);
    if (!isUserName(name)) {
      const message = 'A user name has up to 100 letters a to z, digits and . _ @ + -. An email address will do.';
      throw new Refusal('invalid', 'invalid_name', message);
    }
    if (role !== 'admin' && isOwn(name, actor)) {
      throw new Refusal('forbidden', 'own_user', 'That is your own name, and a lower role would lower your keys too.');
    }
    const insert = tx.createQueryBuilder().insert().into(User).values({ name, role, passwordHash }).orIgnore();
    if ((await insert.execute()).raw.length === 0)
      throw new Refusal('conflict', 'user_exists', `There is a user called ${name} already.`);
    await noteIfApprover(tx, name, role);
    await this.keys.limitKeysOf(tx, name, role, actor);
    return tx.findOneByOrFail(User, { name });
  }

  /** Oldest first, disabled ones too. */
  list(page: PageRequest): Promise<Page<UserView>> {
    return this.database.page(User, 'ASC', page);
  }

  change(name: string, change: UserChange, actor: AuditActor): Promise<UserView> {
    return this.database.transaction((tx) => this.changeIn(tx, name, change, actor));
  }

  /** It changes nothing, and returns nothing, if `isBarred` holds for the user as they now are. */
  changeUnless(
    name: string,
    change: UserChange,
    actor: AuditActor,
    isBarred: (user: UserView) => boolean,
  ): Promise<UserView | undefined> {
    return this.database.transaction(async (tx) =>
      isBarred(await this.lock(tx, name)) ? undefined : this.changeIn(tx, name, change, actor),
    );
  }

  async applyChange(tx: Tx, user: UserView, change: UserChange, actor: AuditActor): Promise<void> {
    if (isOwn(user.name, actor)) {
      throw new Refusal('forbidden', 'own_user', 'Another admin must change your role, or disable you.');
    }
    const { role = user.role, disabled = user.disabled } = change;
    if (role !== user.role || (user.unmapped && !disabled)) refuseOutsider(user);
    // Once an admin has disabled them, the provider cannot let them in again.
    await tx.update(User, user.id, { role, disabled, unmapped: user.unmapped && change.disabled === undefined });
    if (disabled) {
      await endLogins(tx, user);
      return this.keys.revokeStaffKeysOf(tx, user.name, actor);
    }
    await noteIfApprover(tx, user.name, role);
    await this.keys.limitKeysOf(tx, user.name, role, actor);
  }

  signOutEverywhere(name: string, actor: AuditActor): Promise<UserView> {
    return this.database.transaction((tx) =>
      this.alter(tx, name, actor, 'user.sign_out', undefined, (user) => endLogins(tx, user)),
    );
  }

  /** It signs in once, and lets the user choose a password. A new link replaces the last. */
  async issueLink(name: string, actor: AuditActor, knownTo?: string[]): Promise<SignInLink> {
    const token = newToken();
    const expiresAt = linkExpiry();
    await this.database.transaction((tx) =>
      this.alter(tx, name, actor, 'user.link', undefined, async (user) => {
        await this.setLink(tx, user, digestOf(token), knownTo);
        await tx.update(User, user.id, { linkExpiresAt: expiresAt });
      }),
    );
    return { path: `/sign-in#${token}`, expiresAt };
  }

  /**
   * `knownTo` are the admins who will see the whole link. Without it the link is a fresh start, and a password that an
   * admin could have chosen with an earlier link stops working.
   */
  async setLink(tx: Tx, user: UserView, linkSha256: string, knownTo?: string[]): Promise<void> {
    refuseOutsider(user);
    if (user.disabled) throw new Refusal('conflict', 'user_disabled', `${user.name} is disabled.`);
    if (knownTo) {
      const text = 'UPDATE users SET known_to = ARRAY(SELECT DISTINCT unnest(known_to || $2::text[])) WHERE id = $1';
      await sql(tx, text, [user.id, knownTo]);
    } else {
      const text = `UPDATE users SET known_to = '{}', password_hash = NULL WHERE id = $1 AND known_to <> '{}' RETURNING id`;
      if ((await sql(tx, text, [user.id])).length > 0) await endLogins(tx, user);
    }
    await tx.update(User, user.id, { linkSha256 });
  }

  async knownTo(tx: Tx, { id }: UserView): Promise<string[]> {
    const rows = await sql<{ admin: string }>(
      tx,
      'SELECT unnest(known_to) AS admin FROM users WHERE id = $1 ORDER BY 1',
      [id],
    );
    return rows.map(({ admin }) => admin);
  }

  get(name: string): Promise<UserView> {
    return this.database.transaction((tx) => this.lock(tx, name));
  }

  async lock(tx: Tx, name: string): Promise<UserView> {
    const user = await tx.findOne(User, { where: { name: userName(name) }, lock: { mode: 'pessimistic_write' } });
    if (!user) throw new Refusal('not_found', 'user_not_found', 'There is no user with this name.');
    return user;
  }

  private changeIn(tx: Tx, name: string, { role, disabled }: UserChange, actor: AuditActor): Promise<UserView> {
    const change = { role, disabled };
    return this.alter(tx, name, actor, 'user.change', change, (user) => this.applyChange(tx, user, change, actor));
  }

  private async alter(
    tx: Tx,
    typedName: string,
    actor: AuditActor,
    action: string,
    detail: object | undefined,
    work: (user: UserView) => Promise<void>,
  ): Promise<UserView> {
    const name = userName(typedName);
    await work(await this.lock(tx, name));
    await this.audit.recordForUser(tx, actor, action, name, detail);
    return tx.findOneByOrFail(User, { name });
  }
}

function isOwn(name: string, { person, credential }: AuditActor): boolean {
  return credential !== 'cli' && userName(person) === name;
}

export function refuseOutsider({ name, issuer }: Pick<User, 'name' | 'issuer'>): void {
  if (issuer === null) return;
  const message = `${name} uses single sign-on. The identity provider decides how they sign in, and their role.`;
  throw new Refusal('conflict', 'managed_by_provider', message);
}

export async function endLogins(tx: Tx, { id }: UserView): Promise<void> {
  await tx.delete(StoredLogin, { userId: id });
  await tx.update(User, id, { linkSha256: null });
}
