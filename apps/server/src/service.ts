import { createServer, type RequestListener } from 'node:http';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Settings } from '#config';
import { errorCode, Installation } from '#database';
import {
  AccessGuard,
  addSecurityHeaders,
  answerFrameworkError,
  logRequests,
  readBodies,
  requestIds,
  serveOpenApi,
} from '#http';
import { Ingress } from '#ingress';
import { WebhookEndpoint } from '#ingress/api';
import { Refusal } from '#kernel';
import { EVENT_SCHEMAS } from '#outbox/api';
import { admitSettings } from '#settings';
import { AppModule, type ProcessRole } from './app.module.js';
import { consolePages } from './console-pages.js';
import { nestLogger } from './nest-logger.js';

interface ServiceOptions {
  /** Already migrated. */
  readonly databaseUrl: string;
  readonly settings: Settings;
  readonly role: ProcessRole;
  readonly host: string;
  readonly port: number;
}

export interface Service {
  readonly url: string;
  readonly app: NestFastifyApplication;
  stop(): Promise<void>;
}

/** A reference of 255 characters, each percent-encoded at its longest. */
const MAX_PATH_PART = 255 * 9;
const TIMEOUTS = {
  headersTimeout: 10_000,
  // Room for the largest import. Webhooks and JSON have far shorter limits of their own.
  requestTimeout: 15 * 60_000,
  // Longer than a load balancer's usual 60 seconds, so that it never reuses a connection that we are closing.
  keepAliveTimeout: 72_000,
  connectionsCheckingInterval: 1000,
};
/** Within the 10 seconds that Docker allows between SIGTERM and SIGKILL. */
const DRAIN_TIMEOUT_MS = 8000;

export async function startService({ databaseUrl, settings, role, host, port }: ServiceOptions): Promise<Service> {
  const nextRequestId = requestIds();
  let webhooks: WebhookEndpoint | undefined;
  const adapter = new FastifyAdapter({
    routerOptions: { maxParamLength: MAX_PATH_PART },
    serverFactory: (route: RequestListener) =>
      createServer(TIMEOUTS, (request, response) => {
        if (!webhooks?.handle(request, response)) route(request, response);
      }),
    genReqId: nextRequestId,
    // We have no middleware, and its runner would see every request.
    skipMiddie: true,
    frameworkErrors: answerFrameworkError,
  });
  const fastify = adapter.getInstance();
  addSecurityHeaders(fastify);
  logRequests(fastify);
  readBodies(fastify, (request) => app.get(AccessGuard).authenticate(request));
  const app: NestFastifyApplication = await NestFactory.create(AppModule.for(role, databaseUrl, settings), adapter, {
    bodyParser: false,
    logger: nestLogger,
    abortOnError: false,
  });
  // Requests in flight finish before the workers and pools that they rely on stop.
  const stop = async (): Promise<void> => {
    const deadline = setTimeout(() => fastify.server.closeAllConnections(), DRAIN_TIMEOUT_MS);
    webhooks?.drain();
    await fastify.close();
    clearTimeout(deadline);
    await app.close();
  };
  try {
    await app.get(Installation).adoptSettings(admitSettings);
    if (role !== 'worker') {
      webhooks = new WebhookEndpoint(app.get(Ingress), nextRequestId);
      serveOpenApi(app, EVENT_SCHEMAS);
      void fastify.register(consolePages);
    }
    await app.listen(port, host);
  } catch (error) {
    await stop();
    if (!/^E(ADDR|ACCES)/.test(errorCode(error))) throw error;
    throw new Refusal(
      'conflict',
      'cannot_listen',
      `Cannot listen on ${host}:${port} (${errorCode(error)}). Set HOST or PORT.`,
    );
  }
  return { url: await app.getUrl(), app, stop };
}
