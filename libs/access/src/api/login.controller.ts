import { Body, Controller, Delete, Get, HttpCode, Post, Put, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Settings } from '#config';
import { Allow, CurrentActor, LOGIN_COOKIE, Public, ReferenceField, refuseOtherSites, Returns, STAFF } from '#http';
import { Refusal } from '#kernel';
import type { Actor } from '../actor.js';
import { AWAITED, Logins, type Login } from '../logins.js';
import { PasswordField } from './password-field.js';

class SignInRequest {
  @ReferenceField()
  name!: string;

  @PasswordField()
  password!: string;
}

class LinkRequest {
  @ReferenceField({ description: "The link's fragment." })
  token!: string;
}

class PasswordRequest {
  @PasswordField()
  password!: string;

  @PasswordField({ optional: true, description: 'Not needed after signing in with a link.' })
  currentPassword?: string;
}

const optionsSchema = z.object({
  sso: z.boolean().describe('Single sign-on is set up.'),
  awaits: z.enum(AWAITED).nullable().describe('What the sign-in in this browser still needs.'),
});

const loginSchema = z.object({
  byLink: z.boolean().describe('It may set a password without the current one.'),
  sso: z.boolean(),
  recoveryCodesLeft: z.int().nullable().describe('Null with no second factor.'),
});

function loginOf(actor: Actor | Login): Login {
  if ('byLink' in actor) return actor;
  throw new Refusal('forbidden', 'not_a_login', 'This is for a signed-in user, and you sent a key.');
}

@Controller('v1/login')
export class LoginController {
  constructor(
    private readonly settings: Settings,
    private readonly logins: Logins,
  ) {}

  @Post()
  @Public('Sign in with a password; the reply sets a cookie, which may still need a second factor')
  @HttpCode(204)
  async signIn(@Body() body: SignInRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    refuseOtherSites(reply.request);
    LOGIN_COOKIE.write(reply, await this.logins.withPassword(body.name, body.password));
  }

  @Post('link')
  @Public('Sign in with a one-time link; the reply sets a cookie, which may still need a second factor')
  @HttpCode(204)
  async followLink(@Body() { token }: LinkRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    refuseOtherSites(reply.request);
    LOGIN_COOKIE.write(reply, await this.logins.withLink(token));
  }

  @Get('options')
  @Public('How this browser can sign in, or go on doing so')
  @Returns(optionsSchema)
  async options(@Req() request: FastifyRequest): Promise<z.infer<typeof optionsSchema>> {
    const login = await this.logins.find(LOGIN_COOKIE.read(request));
    return { sso: this.settings.current.signIn.oidc !== undefined, awaits: login?.awaits ?? null };
  }

  @Get()
  @Allow(STAFF, 'How this login began')
  @Returns(loginSchema)
  read(@CurrentActor() actor: Actor): z.infer<typeof loginSchema> {
    const { byLink, proof, recoveryCodesLeft } = loginOf(actor);
    return { byLink, sso: proof === 'provider', recoveryCodesLeft };
  }

  @Put('password')
  @Allow(STAFF, 'Set your password, and end your other logins')
  @HttpCode(204)
  setPassword(@Body() { password, currentPassword }: PasswordRequest, @CurrentActor() actor: Actor): Promise<void> {
    return this.logins.setPassword(loginOf(actor), password, currentPassword);
  }

  @Delete()
  @Allow(STAFF, 'Sign out')
  @HttpCode(204)
  async signOut(@CurrentActor() actor: Actor, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    await this.logins.end(loginOf(actor));
    LOGIN_COOKIE.write(reply);
  }
}
