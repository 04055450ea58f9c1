import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { errorCode, isOutage, lacksRight } from '#database';
import { log, Refusal, type RefusalKind } from '#kernel';

/** An RFC 9457 problem. */
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly code: string;
  readonly detail: string;
}

const STATUSES: Readonly<Record<RefusalKind, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unsupported: 415,
  throttled: 429,
  unavailable: 503,
};

/** PostgreSQL's codes for a NUL or a broken character in text. */
const UNSTORABLE_TEXT = ['22021', '22P05'];

export function problem(status: number, code: string, detail: string, more?: object): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status]!, status, code, detail, ...more };
}

export function problemFor(error: unknown, requestId?: string): Problem {
  if (error instanceof Refusal) return problem(STATUSES[error.kind], error.code, error.message, error.details);
  const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status !== undefined && status >= 400 && status < 500) {
    const detail = status === 413 ? 'The body is too large.' : (error as Error).message;
    return problem(status, STATUS_CODES[status]!.toLowerCase().replaceAll(' ', '_'), detail);
  }
  if (UNSTORABLE_TEXT.includes(errorCode(error)))
    return problem(400, 'invalid_text', 'Text cannot hold a NUL character.');
  if (lacksRight(error)) {
    log.error({ err: error, requestId }, 'request failed');
    return problem(503, 'database_right_missing', 'The database role lacks a right. The log names it.', { requestId });
  }
  if (isOutage(error)) return problem(503, 'database_unavailable', 'The database is unavailable. Try again shortly.');
  log.error({ err: error, requestId }, 'request failed');
  return problem(500, 'internal_error', 'Something went wrong on our side. The log has the cause.', { requestId });
}

export function problemHeaders({ status }: Problem): Record<string, string> {
  return { 'content-type': 'application/problem+json; charset=utf-8', ...(status === 503 && { 'retry-after': '5' }) };
}

export function answerFrameworkError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const body = problemFor(error, request.id);
  void reply.code(body.status).headers(problemHeaders(body)).send(JSON.stringify(body));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    answerFrameworkError(error, http.getRequest(), http.getResponse());
  }
}
