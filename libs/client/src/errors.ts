import type { Problem } from './types.js';

/** The codes that a shop meets. A newer server may have more. */
export type ProblemCode =
  | 'invalid_request'
  | 'invalid_cursor'
  | 'unknown_account'
  | 'unauthenticated'
  | 'forbidden'
  | 'order_not_found'
  | 'order_conflict'
  | 'provider_reference_taken'
  | 'order_paid'
  | 'order_cancelled'
  | 'order_changed'
  | 'database_unavailable'
  | 'internal_error'
  // The client's own: no answer came, or one that is not paidonce's.
  | 'unreachable'
  | 'unexpected_reply'
  | (string & {});

/** A call that failed. Branch on `code`. */
export class PaidonceError extends Error {
  override readonly name = 'PaidonceError';
  /** The HTTP status, or 0 if no answer came. */
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
  /** The fields at fault in an `invalid_request`. */
  readonly errors: NonNullable<Problem['errors']>;

  constructor({ status, code, detail, errors = [] }: Omit<Problem, 'title'>, options?: { cause?: unknown }) {
    super(`${code}: ${detail}`, options);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.errors = errors;
  }
}

/** A request that paidonce did not sign, signed too long ago, or whose body is no event. */
export class InvalidEventError extends Error {
  override readonly name = 'InvalidEventError';
  /** 401 for the signature, 400 for the body. Express, Fastify and NestJS answer with it if the error is left uncaught. */
  readonly statusCode: 400 | 401;

  constructor(message: string, statusCode: 400 | 401 = 401) {
    super(message);
    this.statusCode = statusCode;
  }
}
