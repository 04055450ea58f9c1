import type { Socket } from 'node:net';
import { Writable } from 'node:stream';
import pg from 'pg';
import { markOutage, noteFailure } from './failures.js';

export const CONNECT_TIMEOUT_MS = 5000;
const GOODBYE_TIMEOUT_MS = 1000;
/** What a statement gets when an earlier one has failed its transaction: it is refused, or was never prepared. */
const SECONDARY_STATES = ['25P02', '26000'];

/** The parts of the driver that its types leave out. */
interface Internals {
  readonly readyForQuery?: boolean;
  _getActiveQuery(): unknown;
}

/** A connection whose errors name their real cause, and whose opening and closing cannot hang. */
export class Connection extends pg.Client {
  private loggedIn = false;
  private lastFailure?: pg.DatabaseError;

  constructor(config: pg.ClientConfig) {
    // A pool hides the password from a copy, and always gives a timeout.
    super(config.connectionTimeoutMillis ? config : { ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    // A lost connection also fails the statement in progress.
    this.on('error', () => undefined);
    this.once('connect', () => (this.loggedIn = true));
    this.connection.prependListener('error', markOutage);
    this.connection.prependListener('errorMessage', (error: pg.DatabaseError) => this.explain(error));
  }

  /** Changes whenever anything is sent or received. */
  get traffic(): number {
    const { bytesRead, bytesWritten, writableLength } = this.socket;
    return bytesRead + bytesWritten - writableLength;
  }

  get isIdle(): boolean {
    return this.internals.readyForQuery === true && this.getTransactionStatus() === 'I';
  }

  /** Whether the next move is the server's. It is ours while a COPY waits for our rows, or for us to read its own. */
  get awaitsServer(): boolean {
    if (!this.loggedIn || this.internals.readyForQuery || this.socket.readableLength > 0) return false;
    const statement = this.internals._getActiveQuery();
    return !(statement instanceof Writable) || statement.writableEnded || statement.writableLength > 0;
  }

  /** What is sent before the process next waits goes out together, which spares both sides a wake-up for each statement. */
  inOneWrite<T>(send: () => T): T {
    const { socket } = this;
    socket.cork();
    process.nextTick(() => socket.uncork());
    return send();
  }

  /** Fails whatever waits on it, as an outage. */
  abandon(): void {
    this.socket.destroy(new Error('The connection to the database fell silent.'));
  }

  override end(): Promise<void>;
  override end(callback: (error: Error) => void): void;
  override end(callback?: (error: Error) => void): Promise<void> | void {
    setTimeout(() => this.socket.destroy(), GOODBYE_TIMEOUT_MS).unref();
    return callback ? super.end(callback) : super.end();
  }

  private get socket(): Socket {
    return this.connection.stream as Socket;
  }

  private get internals(): Internals {
    return this as unknown as Internals;
  }

  /** Statements are sent without waiting for each other, so a secondary error may be the first that a caller sees. */
  private explain(error: pg.DatabaseError): void {
    if (!this.loggedIn) {
      markOutage(error);
    } else if (this.lastFailure && this.getTransactionStatus() === 'E' && SECONDARY_STATES.includes(error.code!)) {
      Object.assign(error, this.lastFailure, { message: this.lastFailure.message });
    } else {
      noteFailure((this.lastFailure = error));
    }
  }
}
