import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_SECONDS } from '#access';
import { Refusal } from '#kernel';

class Cookie {
  constructor(
    private readonly name: string,
    private readonly path: string,
    private readonly seconds: number,
  ) {}

  read(request: FastifyRequest): string | undefined {
    return parse(request.headers.cookie ?? '')[this.name];
  }

  /** With no value, removes the cookie. */
  write(reply: FastifyReply, value?: string): void {
    // The browser's own origin tells whether it uses TLS, even where a proxy ends that.
    const secure = reply.request.headers.origin?.startsWith('https:');
    const maxAge = value === undefined ? 0 : this.seconds;
    const options = { path: this.path, httpOnly: true, sameSite: 'strict', secure, maxAge } as const;
    void reply.header('set-cookie', serialize(this.name, value ?? '', options));
  }
}

export const LOGIN_COOKIE = new Cookie('paidonce_login', '/', LOGIN_SECONDS);
/** Ties a single sign-on to the browser that began it. */
export const SSO_COOKIE = new Cookie('paidonce_sso', '/v1/login/sso', 15 * 60);

/**
 * SameSite still lets a sibling subdomain or another port send the cookie. A page there cannot add a header without a
 * preflight, which we never grant.
 */
export function refuseOtherSites({ method, headers }: FastifyRequest): void {
  const isOurs = ['same-origin', 'none', undefined].includes(headers['sec-fetch-site'] as string | undefined);
  const onlyReads = method === 'GET' || method === 'HEAD';
  if (isOurs && (onlyReads || headers['x-requested-with'] !== undefined)) return;
  const message = 'A login works only from the console itself, which sends X-Requested-With. Programs use a key.';
  throw new Refusal('forbidden', 'cross_site_request', message);
}
