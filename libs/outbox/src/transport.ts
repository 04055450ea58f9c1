export interface Message {
  readonly id: string;
  readonly type: string;
  readonly body: string;
}

export type SendResult =
  | { readonly delivered: true }
  | {
      readonly delivered: false;
      /** Stable, and free of anything that the subscriber said. */
      readonly reason: string;
      /** Whether the failure says nothing about this message, as with a refused connection. */
      readonly unavailable: boolean;
      /** It only waited behind others, so it says nothing about the subscriber either. */
      readonly unsent?: boolean;
      readonly retryAfterSeconds?: number;
    };

/** A way to reach one subscriber. */
export interface Transport {
  /** Never rejects. */
  send(message: Message): Promise<SendResult>;
  close(): Promise<void>;
}
