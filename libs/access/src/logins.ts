import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Any, Not } from 'typeorm';
import { Settings } from '#config';
import { Database, sql, type Tx } from '#database';
import { Refusal } from '#kernel';
import { userName, type Actor } from './actor.js';
import { AuditLog } from './audit-log.js';
import { StoredLogin } from './login.entity.js';
import { mappedRole } from './mapped-role.js';
import { Passwords } from './passwords.js';
import { digestOf, isInHalves } from './secrets.js';
import { User } from './user.entity.js';
import { refuseOutsider } from './users.js';

export const LOGIN_SECONDS = 12 * 3600;
/** Long enough to install an authenticator app. */
const HALF_LOGIN_SECONDS = 30 * 60;

export const AWAITED = ['code', 'enrolment'] as const;

export interface Login extends Actor {
  readonly id: string;
  readonly userId: string;
  /** It began with a link, so it may set a password without knowing the old one. */
  readonly byLink: boolean;
  readonly proof: 'half' | 'one_factor' | 'two_factors' | 'provider';
  /** What a half login must give before it can do anything else. */
  readonly awaits: (typeof AWAITED)[number] | null;
  readonly issuer: string | null;
  readonly groups: readonly string[];
  /** Null with no second factor. */
  readonly recoveryCodesLeft: number | null;
}

type Grounds = Pick<Login, 'proof' | 'role' | 'issuer' | 'groups'>;
type Newcomer = Pick<User, 'id' | 'name' | 'hasSecondFactor'>;

export function signedOut(): Refusal {
  return new Refusal('unauthenticated', 'unauthenticated', 'You were signed out.');
}

/** Signed-in browsers. Each request reads its login and user afresh, so ending either takes effect at once. */
@Injectable()
export class Logins {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly passwords: Passwords,
    private readonly audit: AuditLog,
  ) {}

  /** Returns the new login's token. */
  async withPassword(typedName: string, password: string): Promise<string> {
    const name = userName(typedName);
    const user = await this.withHash(name);
    const wrong = new Refusal('unauthenticated', 'wrong_password', 'The name or the password is wrong.');
    if (!(await this.passwords.matches(name, password, user?.passwordHash))) {
      if (user) await this.database.transaction((tx) => this.record(tx, name, 'none', 'user.wrong_password'));
      throw wrong;
    }
    return this.database.transaction(async (tx) => {
      // The user may have been disabled, or the password changed, while it was being checked.
      const where = { id: user!.id, passwordHash: user!.passwordHash!, disabled: false };
      const same = await tx.findOne(User, { where, lock: { mode: 'pessimistic_write' } });
      if (!same) throw wrong;
      return this.begin(tx, same, 'password');
    });
  }

  withLink(token: string): Promise<string> {
    return this.database.transaction(async (tx) => {
      const [user] = await sql<Newcomer>(
        tx,
        `UPDATE users SET link_sha256 = NULL WHERE link_sha256 = $1 AND link_expires_at > now() AND NOT disabled
         RETURNING id, name, totp_secret IS NOT NULL AS "hasSecondFactor"`,
        [digestOf(token)],
      );
      if (user) return this.begin(tx, user, 'link');
      const why = isInHalves(token)
        ? 'The halves do not fit, or the link was used or has expired.'
        : 'This link was used or has expired.';
      throw new Refusal('unauthenticated', 'link_expired', `${why} Ask for a new one.`);
    });
  }

  async authenticate(token: string): Promise<Login | undefined> {
    const login = await this.find(token);
    if (!login?.awaits) return login;
    throw new Refusal('unauthenticated', 'second_factor_needed', 'Finish signing in with your second factor.');
  }

  /** Half logins too. */
  async find(token: string | undefined): Promise<Login | undefined> {
    if (!token) return undefined;
    const [row] = await this.database.query<Omit<Login, 'credential'>>(
      `SELECT l.id, u.id AS "userId", u.name AS person, u.role, u.known_to AS "knownTo", l.by_link AS "byLink",
              l.proof, u.issuer, u.groups,
              CASE WHEN l.proof <> 'half' THEN NULL WHEN u.totp_secret IS NULL THEN 'enrolment' ELSE 'code' END AS awaits,
              CASE WHEN u.totp_secret IS NOT NULL THEN cardinality(u.recovery_sha256s) END AS "recoveryCodesLeft"
       FROM logins l JOIN users u ON u.id = l.user_id WHERE l.sha256 = $1 AND l.expires_at > now() AND NOT u.disabled`,
      [hash('sha256', token)],
    );
    return row && this.meetsSettings(row) ? { ...row, credential: `login:${row.id}` } : undefined;
  }

  end({ id, person, credential }: Login): Promise<void> {
    return this.database.transaction(async (tx) => {
      await tx.delete(StoredLogin, id);
      await this.record(tx, person, credential, 'user.sign_out');
    });
  }

  /** Ends the user's other logins, and any unused link. */
  async setPassword(login: Login, password: string, current?: string): Promise<void> {
    const { id, userId, person, credential, issuer } = login;
    refuseOutsider({ name: person, issuer });
    await this.confirmPassword(login, current);
    const passwordHash = await this.passwords.hash(password);
    await this.database.transaction(async (tx) => {
      await tx.update(User, userId, { passwordHash, linkSha256: null });
      const { affected } = await tx.update(StoredLogin, id, { byLink: false });
      if (!affected) throw signedOut();
      await tx.delete(StoredLogin, { userId, id: Not(id) });
      await this.passwords.forgetAttempts(tx, person);
      await this.record(tx, person, credential, 'user.password');
    });
  }

  /** So that a browser left open is not enough to change how its user signs in. */
  async confirmPassword({ person, byLink }: Login, current = ''): Promise<void> {
    if (byLink || (await this.passwords.matches(person, current, (await this.withHash(person))?.passwordHash))) return;
    throw new Refusal('forbidden', 'wrong_password', 'The current password is wrong.');
  }

  /** The caller holds the user's lock. Returns the token. */
  async begin(tx: Tx, user: Newcomer, by: 'password' | 'link' | 'sso'): Promise<string> {
    const token = newLoginToken();
    const isHalf = by !== 'sso' && (user.hasSecondFactor || this.settings.current.signIn.secondFactor === 'required');
    const proof = by === 'sso' ? 'provider' : isHalf ? 'half' : 'one_factor';
    const [login] = await sql<{ id: string }>(
      tx,
      `WITH expired AS (DELETE FROM logins WHERE user_id = $1 AND expires_at <= now())
       INSERT INTO logins (user_id, sha256, by_link, proof, expires_at)
       VALUES ($1, $2, $3, $4, now() + make_interval(secs => $5)) RETURNING id`,
      [user.id, hash('sha256', token), by === 'link', proof, isHalf ? HALF_LOGIN_SECONDS : LOGIN_SECONDS],
    );
    await this.passwords.forgetAttempts(tx, user.name);
    const credential = `login:${login!.id}`;
    await (isHalf
      ? this.record(tx, user.name, credential, 'user.first_factor', { with: by })
      : this.noteSignIn(tx, { userId: user.id, person: user.name, credential }, { with: by }));
    return token;
  }

  /** Returns a new token, so that whoever had the earlier one gains nothing. */
  async passSecondFactor(tx: Tx, login: Login, secondFactor: 'code' | 'recovery_code'): Promise<string> {
    const token = newLoginToken();
    await sql(
      tx,
      `UPDATE logins SET sha256 = $2, proof = 'two_factors', offered_secret = NULL,
         expires_at = CASE proof WHEN 'half' THEN now() + make_interval(secs => $3) ELSE expires_at END
       WHERE id = $1`,
      [login.id, hash('sha256', token), LOGIN_SECONDS],
    );
    if (login.awaits) await this.noteSignIn(tx, login, { with: login.byLink ? 'link' : 'password', secondFactor });
    return token;
  }

  /** Removes those that the settings refuse, or putting the settings back would revive them. */
  async endVoid(): Promise<void> {
    const logins = await this.database.query<Grounds & Pick<Login, 'id'>>(
      'SELECT l.id, l.proof, u.role, u.issuer, u.groups FROM logins l JOIN users u ON u.id = l.user_id',
    );
    const ids = logins.filter((login) => !this.meetsSettings(login)).map(({ id }) => id);
    if (ids.length > 0) await this.database.transaction((tx) => tx.delete(StoredLogin, { id: Any(ids) }));
  }

  /** A login that began under laxer settings is void. */
  private meetsSettings(login: Grounds): boolean {
    const { secondFactor, oidc } = this.settings.current.signIn;
    if (login.proof === 'provider') return mappedRole(oidc, login) === login.role;
    return login.proof !== 'one_factor' || secondFactor === 'optional';
  }

  private async noteSignIn(
    tx: Tx,
    login: Pick<Login, 'userId' | 'person' | 'credential'>,
    detail: object,
  ): Promise<void> {
    await tx.update(User, login.userId, { lastSignInAt: () => 'now()' });
    await this.record(tx, login.person, login.credential, 'user.sign_in', detail);
  }

  private withHash(name: string): Promise<Pick<User, 'id' | 'passwordHash'> | null> {
    const select = { id: true, passwordHash: true };
    return this.database.read((connection) => connection.findOne(User, { select, where: { name, disabled: false } }));
  }

  private record(tx: Tx, person: string, credential: string, action: string, detail?: object): Promise<void> {
    return this.audit.recordForUser(tx, { person, credential }, action, person, detail);
  }
}

function newLoginToken(): string {
  return randomBytes(32).toString('base64url');
}
