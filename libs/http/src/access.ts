import {
  applyDecorators,
  createParamDecorator,
  Injectable,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth, ApiExtension, ApiOperation } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Keys, Logins, type Actor } from '#access';
import { Refusal, type AccountLimit, type Role } from '#kernel';
import { SmallBody } from './bodies.js';
import { LOGIN_COOKIE, refuseOtherSites } from './login-cookie.js';
import { WrongKeys } from './wrong-keys.js';

const ALLOWED = 'allowed';
const TAKES_LIMIT = 'takesLimit';

/** Everyone who may read the books. */
export const STAFF: readonly Role[] = ['viewer', 'finance', 'operator'];

/** Opens a route to some roles, and says what it does. `admin` may use every route that has this. */
export function Allow(roles: readonly Role[], summary: string): MethodDecorator {
  const all = [...roles, 'admin'];
  return applyDecorators(
    SetMetadata(ALLOWED, all),
    ApiOperation({ summary, description: `Roles: ${all.join(', ')}.` }),
    ApiExtension('x-roles', all),
    ApiBearerAuth(),
  );
}

export function Public(summary: string): MethodDecorator {
  return applyDecorators(SetMetadata(ALLOWED, 'public'), SmallBody(), ApiOperation({ summary }));
}

type SignedIn = FastifyRequest & { actor: Actor };

export const CurrentActor = createParamDecorator(
  (_data: unknown, context: ExecutionContext): Actor => context.switchToHttp().getRequest<SignedIn>().actor,
);

/**
 * The accounts that the caller is limited to. Only a route that takes this parameter is open to a limited key, and it
 * must answer as if nothing outside those accounts existed.
 */
export const KeyAccounts = createParamDecorator(
  (_data: unknown, context: ExecutionContext): AccountLimit =>
    context.switchToHttp().getRequest<SignedIn>().actor.accounts,
  [
    (target, method) => {
      const route = Object.getOwnPropertyDescriptor(target, method!)!;
      const declare: MethodDecorator = applyDecorators(
        SetMetadata(TAKES_LIMIT, true),
        ApiExtension('x-limited-keys', true),
      );
      declare(target, method!, route);
    },
  ],
);

/** A route that declares no roles is closed to all. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly wrongKeys = new WrongKeys();

  constructor(
    private readonly reflector: Reflector,
    private readonly keys: Keys,
    private readonly logins: Logins,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const allowed = this.reflector.get<Role[] | 'public' | undefined>(ALLOWED, context.getHandler()) ?? [];
    if (allowed === 'public') return true;
    const request = context.switchToHttp().getRequest<SignedIn>();
    const actor = await this.authenticate(request);
    if (!allowed.includes(actor.role)) {
      throw new Refusal(
        'forbidden',
        'forbidden',
        `The ${actor.role} role may not do this. It needs one of: ${allowed.join(', ')}.`,
      );
    }
    if (actor.accounts && !this.reflector.get<true | undefined>(TAKES_LIMIT, context.getHandler())) {
      const message = `This key is limited to ${actor.accounts.join(', ')}, and this call covers the whole installation. It needs a key with no limit.`;
      throw new Refusal('forbidden', 'key_limited', message);
    }
    request.actor = actor;
    return true;
  }

  async authenticate(request: FastifyRequest): Promise<Actor> {
    const actor = await this.identify(request);
    if (actor) return actor;
    throw new Refusal('unauthenticated', 'unauthenticated', 'Send a valid key as "Authorization: Bearer KEY".');
  }

  /** The key is checked first, so a good one never waits for what others sent from its address. */
  private async checkKey(key: string, request: FastifyRequest): Promise<Actor | undefined> {
    const actor = await this.keys.authenticate(key);
    if (!actor) await this.wrongKeys.holdBack(request.ip);
    return actor;
  }

  /** When a key is sent, the cookie is ignored. */
  private identify(request: FastifyRequest): Promise<Actor | undefined> | undefined {
    const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (key) return this.checkKey(key, request);
    const token = LOGIN_COOKIE.read(request);
    if (!token) return undefined;
    refuseOtherSites(request);
    return this.logins.authenticate(token);
  }
}
