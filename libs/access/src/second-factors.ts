import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';
import { Settings } from '#config';
import { Database, sql, type Tx } from '#database';
import { clock, Refusal } from '#kernel';
import type { AuditActor } from './actor.js';
import { AuditLog } from './audit-log.js';
import { newRecoveryCodes, newTotpSecret, recoveryDigest, stepOf, totpUri, waitMinutesAfter } from './codes.js';
import { StoredLogin } from './login.entity.js';
import { Logins, signedOut, type Login } from './logins.js';
import { endLogins, refuseOutsider, Users, type UserView } from './users.js';

interface Factor {
  readonly secret: string | null;
  readonly lastStep: number | null;
  readonly recoveryDigests: string[];
  readonly wrongCodes: number;
  readonly minutesSinceWrong: number | null;
  readonly offeredSecret: string | null;
}

/** One-time codes from an authenticator app, and recovery codes for when it is lost. */
@Injectable()
export class SecondFactors {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly logins: Logins,
    private readonly audit: AuditLog,
  ) {}

  /** Completes a half login, and returns its new token. */
  async verify(login: Login, code: string): Promise<string> {
    if (login.awaits !== 'code')
      throw new Refusal('conflict', 'no_code_needed', 'This login does not wait for a code.');
    const token = await this.database.transaction(async (tx) => {
      const factor = await lock(tx, login);
      refuseWhileSlowed(factor);
      const step = stepOf(code, factor.secret!, factor.lastStep, clock.nowMs());
      const digest = recoveryDigest(code);
      if (step === undefined && !factor.recoveryDigests.includes(digest)) return this.countWrong(tx, login);
      await sql(
        tx,
        `UPDATE users SET totp_step = coalesce($2, totp_step), recovery_sha256s = array_remove(recovery_sha256s, $3),
           wrong_codes = 0 WHERE id = $1`,
        [login.userId, step, digest],
      );
      return this.logins.passSecondFactor(tx, login, step === undefined ? 'recovery_code' : 'code');
    });
    if (token) return token;
    throw new Refusal('unauthenticated', 'wrong_code', 'That code is wrong, or was used already.');
  }

  /** A secret for the user's app. Any earlier factor stays until `enrol`. Asking again gives the same secret. */
  async offer(login: Login, currentPassword?: string): Promise<{ secret: string; uri: string }> {
    refuseOutsider({ name: login.person, issuer: login.issuer });
    refuseIfCodeIsOwed(login);
    if (!login.awaits) await this.logins.confirmPassword(login, currentPassword);
    const [offered] = await this.database.query<{ secret: string }>(
      'UPDATE logins SET offered_secret = coalesce(offered_secret, $2) WHERE id = $1 RETURNING offered_secret AS secret',
      [login.id, newTotpSecret()],
    );
    if (!offered) throw signedOut();
    const issuer = this.settings.current.environment === 'live' ? 'paidonce' : 'paidonce test';
    return { secret: offered.secret, uri: totpUri(offered.secret, issuer, login.person) };
  }

  /** Makes the offered secret the user's factor, and ends their other logins. */
  enrol(login: Login, code: string): Promise<{ token: string; recoveryCodes: string[] }> {
    refuseIfCodeIsOwed(login);
    return this.database.transaction(async (tx) => {
      const { offeredSecret } = await lock(tx, login);
      if (!offeredSecret) throw new Refusal('conflict', 'no_secret_offered', 'Ask for a secret first.');
      const step = stepOf(code, offeredSecret, null, clock.nowMs());
      if (step === undefined) {
        throw new Refusal('forbidden', 'wrong_code', "That code is wrong. Check the secret, and your phone's clock.");
      }
      const recoveryCodes = newRecoveryCodes();
      await sql(
        tx,
        'UPDATE users SET totp_secret = $2, totp_step = $3, recovery_sha256s = $4, wrong_codes = 0 WHERE id = $1',
        [login.userId, offeredSecret, step, recoveryCodes.map(recoveryDigest)],
      );
      await tx.delete(StoredLogin, { userId: login.userId, id: Not(login.id) });
      await this.audit.recordForUser(tx, login, 'user.second_factor', login.person);
      return { token: await this.logins.passSecondFactor(tx, login, 'code'), recoveryCodes };
    });
  }

  /** Only the command line does this. An admin who could, and could also make a link, would need neither factor. */
  reset(name: string, actor: AuditActor): Promise<UserView> {
    return this.database.transaction(async (tx) => {
      const user = await this.users.lock(tx, name);
      if (!user.hasSecondFactor)
        throw new Refusal('conflict', 'no_second_factor', `${user.name} has no second factor.`);
      await removeSecondFactor(tx, user.id);
      await endLogins(tx, user);
      await this.audit.recordForUser(tx, actor, 'user.second_factor_reset', user.name);
      return user;
    });
  }

  /** Counted for the user, so that signing in again gives no more tries. */
  private async countWrong(tx: Tx, login: Login): Promise<undefined> {
    await sql(tx, 'UPDATE users SET wrong_codes = wrong_codes + 1, wrong_code_at = now() WHERE id = $1', [
      login.userId,
    ]);
    await this.audit.recordForUser(tx, login, 'user.wrong_code', login.person);
  }
}

export async function removeSecondFactor(tx: Tx, userId: string): Promise<void> {
  await sql(
    tx,
    `UPDATE users SET totp_secret = NULL, totp_step = NULL, recovery_sha256s = '{}', wrong_codes = 0 WHERE id = $1`,
    [userId],
  );
}

/** The login is read after the wait for the lock, in which it may have been ended or completed. */
async function lock(tx: Tx, { id, userId, proof }: Login): Promise<Factor> {
  await sql(tx, 'SELECT FROM users WHERE id = $1 FOR UPDATE', [userId]);
  const [factor] = await sql<Factor>(
    tx,
    `SELECT totp_secret AS secret, totp_step AS "lastStep", recovery_sha256s AS "recoveryDigests",
            wrong_codes AS "wrongCodes", offered_secret AS "offeredSecret",
            extract(epoch FROM clock_timestamp() - wrong_code_at)::float8 / 60 AS "minutesSinceWrong"
     FROM logins l JOIN users u ON u.id = l.user_id WHERE l.id = $1 AND l.proof = $2`,
    [id, proof],
  );
  if (!factor) throw signedOut();
  return factor;
}

function refuseIfCodeIsOwed({ awaits }: Login): void {
  if (awaits !== 'code') return;
  throw new Refusal('forbidden', 'second_factor_needed', 'Give a code from the second factor that you have first.');
}

function refuseWhileSlowed({ wrongCodes, minutesSinceWrong }: Factor): void {
  // A time ahead of the clock means that the clock was put back.
  if (minutesSinceWrong === null || minutesSinceWrong < 0) return;
  const minutes = Math.ceil(waitMinutesAfter(wrongCodes) - minutesSinceWrong);
  if (minutes <= 0) return;
  throw new Refusal('throttled', 'too_many_attempts', `Too many wrong codes. Try again in ${minutes} min.`);
}
