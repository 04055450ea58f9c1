import { hash } from 'node:crypto';
import type { PoolClient } from 'pg';
import { QueryRunnerAlreadyReleasedError, type EntityManager } from 'typeorm';
import type { Connection } from './connection.js';

/** The caller's open transaction. */
export type Tx = EntityManager;

const statementNames = new Map<string, string>();
const lastQueries = new WeakMap<PoolClient, Promise<unknown>>();

export async function clientOf(tx: Tx): Promise<PoolClient> {
  const runner = tx.queryRunner!;
  if (runner.isReleased) throw new QueryRunnerAlreadyReleasedError();
  return (await runner.connect()) as PoolClient;
}

/**
 * Runs one prepared statement. `text` must be a constant: each distinct text stays prepared on its connection.
 * Statements run in the order of the calls, so they need not be awaited one by one; see `together`.
 */
export async function sql<Row = never>(tx: Tx, text: string, values: unknown[] = []): Promise<Row[]> {
  const client = await clientOf(tx);
  let name = statementNames.get(text);
  if (name === undefined) statementNames.set(text, (name = hash('sha1', text, 'base64url')));
  const send = async (): Promise<Row[]> => (await client.query({ name, text, values })).rows as Row[];
  if (client.pipeline) return (client as unknown as Connection).inOneWrite(send);
  const query = (lastQueries.get(client) ?? Promise.resolve()).then(send, send);
  lastQueries.set(client, query);
  return query;
}

/** `Promise.all` for work in one transaction. It waits for all even after a failure, so none outlives the rollback. */
export async function together<T extends readonly unknown[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  try {
    return await Promise.all(work);
  } catch (error) {
    await Promise.allSettled(work);
    throw error;
  }
}
