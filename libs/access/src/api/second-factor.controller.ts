import { Body, Controller, Delete, HttpCode, Post, Put, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { LOGIN_COOKIE, Public, ReferenceField, refuseOtherSites, Returns } from '#http';
import { Logins, signedOut, type Login } from '../logins.js';
import { SecondFactors } from '../second-factors.js';
import { PasswordField } from './password-field.js';

class CodeRequest {
  @ReferenceField({ description: 'Six digits from the app. To sign in, a recovery code will also do.' })
  code!: string;
}

class SecretRequest {
  @PasswordField({ optional: true, description: 'Not needed while signing in, or after doing so with a link.' })
  currentPassword?: string;
}

const secretSchema = z.object({
  secret: z.string().describe('In base32, for typing.'),
  uri: z.string().describe('The otpauth: address, for a QR code.'),
});
const enrolledSchema = z.object({ recoveryCodes: z.array(z.string()) });

/** The only routes that take a half login. The guard refuses one, so they read the cookie themselves. */
@Controller('v1/login')
export class SecondFactorController {
  constructor(
    private readonly logins: Logins,
    private readonly factors: SecondFactors,
  ) {}

  @Post('code')
  @Public('Finish signing in with a code; it needs the cookie that a password or link set, and replaces it')
  @HttpCode(204)
  async verify(@Body() { code }: CodeRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    LOGIN_COOKIE.write(reply, await this.factors.verify(await this.loginOf(reply), code));
  }

  @Delete('code')
  @Public('Give up a sign-in that waits for a code; it needs the cookie')
  @HttpCode(204)
  async giveUp(@Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    await this.logins.end(await this.loginOf(reply));
    LOGIN_COOKIE.write(reply);
  }

  @Post('second-factor')
  @Public('Get a secret for your authenticator app; it needs the cookie')
  @Returns(secretSchema)
  async offer(
    @Body() { currentPassword }: SecretRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<z.infer<typeof secretSchema>> {
    return this.factors.offer(await this.loginOf(reply), currentPassword);
  }

  @Put('second-factor')
  @Public('Confirm that secret with a code; it replaces the cookie, and only this reply shows the recovery codes')
  @Returns(enrolledSchema)
  async enrol(
    @Body() { code }: CodeRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<z.infer<typeof enrolledSchema>> {
    const { token, recoveryCodes } = await this.factors.enrol(await this.loginOf(reply), code);
    LOGIN_COOKIE.write(reply, token);
    return { recoveryCodes };
  }

  private async loginOf({ request }: FastifyReply): Promise<Login> {
    const login = await this.logins.find(LOGIN_COOKIE.read(request));
    if (!login) throw signedOut();
    refuseOtherSites(request);
    return login;
  }
}
