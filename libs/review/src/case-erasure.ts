import { Rows, sql, together, type Tx } from '#database';
import { ERASED, type EncodedSubject } from '#kernel';

/** A case whose summary quotes a bank line. */
export interface QuotingCase {
  readonly subject: EncodedSubject;
  readonly cause: string;
}

export interface CaseErasure {
  readonly cases: readonly string[];
  /** Notes on other cases. */
  readonly notes: readonly string[];
}

export function casesAbout(
  tx: Tx,
  orders: readonly string[],
  subjects: readonly EncodedSubject[],
): Promise<{ id: string; subject: EncodedSubject }[]> {
  return sql(
    tx,
    'SELECT id, scope AS subject FROM cases WHERE order_reference = ANY ($1::text[]) OR scope = ANY ($2::text[])',
    [orders, subjects],
  );
}

/** `pattern` is for lower-case text. */
export async function notesMatching(tx: Tx, pattern: string): Promise<string[]> {
  const text = 'SELECT id FROM case_notes WHERE fold_case(text) ~ $1 ORDER BY id';
  return (await sql<{ id: string }>(tx, text, [pattern])).map(({ id }) => id);
}

/** A note may hold anything, such as a phone number, so all of a case's go. Returns how many notes it erased. */
export async function eraseFromCases(tx: Tx, { cases, notes }: CaseErasure): Promise<number> {
  const [erased] = await together([
    sql(
      tx,
      `UPDATE case_notes SET text = $3 WHERE (case_id = ANY ($1::bigint[]) OR id = ANY ($2::bigint[])) AND text <> $3
       RETURNING 1`,
      [cases, notes, ERASED],
    ),
    sql(
      tx,
      String.raw`UPDATE cases
       SET evidence = regexp_replace(evidence::text, '"description": "([^"\\]|\\.)*"', '"description": "' || $2 || '"', 'g')::jsonb
       WHERE id = ANY ($1::bigint[]) AND evidence::text LIKE '%"description": "%'`,
      [cases, ERASED],
    ),
  ]);
  return erased.length;
}

const QUOTING = new Rows<QuotingCase>([
  ['scope', 'text', ({ subject }) => subject],
  ['cause', 'text', ({ cause }) => cause],
]);

/** Returns each case that still had a quote, with the summary that it had. */
export function eraseQuotes(tx: Tx, cases: readonly QuotingCase[]): Promise<{ id: string; summary: string }[]> {
  return sql(
    tx,
    `UPDATE cases c SET evidence = c.evidence || jsonb_build_object('text', $3::text, 'knownText', $3::text),
       summary = replace(replace(c.summary, '"' || (c.evidence ->> 'text') || '"', '"' || $3 || '"'),
                         '"' || (c.evidence ->> 'knownText') || '"', '"' || $3 || '"')
     FROM (${QUOTING.select}) q JOIN cases was USING (scope, cause)
     WHERE c.id = was.id AND (c.evidence ->> 'text', c.evidence ->> 'knownText') <> ($3, $3) RETURNING c.id, was.summary`,
    [...QUOTING.values(cases), ERASED],
  );
}

export async function eraseResolutionReasons(tx: Tx, reasons: readonly string[]): Promise<void> {
  await sql(tx, 'UPDATE cases SET resolution_reason = $2 WHERE resolution_reason = ANY ($1::text[])', [
    reasons,
    ERASED,
  ]);
}
