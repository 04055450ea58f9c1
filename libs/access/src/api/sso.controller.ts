import { Body, Controller, HttpCode, Post, Put, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Settings } from '#config';
import { Field, LOGIN_COOKIE, MaxCodeUnits, mustBe, Public, refuseOtherSites, Returns, SSO_COOKIE } from '#http';
import { Refusal } from '#kernel';
import { IdentityProvider } from '../identity-provider.js';
import { OutsideUsers } from '../outside-users.js';

const MAX_QUERY_LENGTH = 8000;

class ReturnRequest {
  @Field(
    { type: String, maxLength: MAX_QUERY_LENGTH, description: 'What the provider added to the redirect address.' },
    MaxCodeUnits(MAX_QUERY_LENGTH, mustBe(`text of up to ${MAX_QUERY_LENGTH} characters`)),
  )
  query!: string;
}

@Controller('v1/login/sso')
export class SsoController {
  constructor(
    private readonly settings: Settings,
    private readonly provider: IdentityProvider,
    private readonly users: OutsideUsers,
  ) {}

  @Post()
  @Public('Begin a single sign-on; the reply sets a cookie, and says where to send the browser')
  @Returns(z.object({ url: z.string() }))
  async begin(@Res({ passthrough: true }) reply: FastifyReply): Promise<{ url: string }> {
    refuseOtherSites(reply.request);
    const { url, attempt } = await this.provider.begin();
    const { publicUrl } = this.settings.current;
    // The cookie would not reach the address that the provider returns to.
    if ((reply.request.headers.origin ?? publicUrl) !== publicUrl) {
      throw new Refusal('conflict', 'not_public_url', `For single sign-on, open the console at ${publicUrl}.`);
    }
    SSO_COOKIE.write(reply, attempt);
    return { url };
  }

  @Put()
  @Public('Finish a single sign-on in the browser that began it; the reply sets a cookie')
  @HttpCode(204)
  async finish(@Body() { query }: ReturnRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    refuseOtherSites(reply.request);
    const identity = await this.provider.finish(query, SSO_COOKIE.read(reply.request));
    LOGIN_COOKIE.write(reply, await this.users.signIn(identity));
    SSO_COOKIE.write(reply);
  }
}
