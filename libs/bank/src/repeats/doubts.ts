import { Injectable } from '@nestjs/common';
import { sql, type Tx } from '#database';
import { describeMoney, Refusal, SubjectType, type Source } from '#kernel';
import { Cases, type NewCase } from '#review';
import { BankPostings } from '../bank-postings.js';
import { LINE_COLUMNS } from './merge.js';

export const DOUBTS_SUBJECT = new SubjectType('bank-doubts', ['bankAccount']);
export const POSSIBLE_REPEAT = 'possible_repeat';

const IS_OPEN = 'answer IS NULL AND settled_by IS NULL';

interface OpenDoubt {
  readonly id: string;
  readonly date: string;
  readonly minor: string;
  readonly currency: string;
  readonly text: string;
  readonly row: number;
  readonly importId: string;
  readonly file: string;
  readonly knownLine: string;
  readonly knownText: string;
}

function caseOf(bankAccount: string, doubt: OpenDoubt): NewCase {
  const { id, date, currency, text, row, importId, file, knownLine, knownText } = doubt;
  const amount = { currency, minor: BigInt(doubt.minor) };
  return {
    subject: DOUBTS_SUBJECT.of({ bankAccount }),
    kind: 'bank_difference',
    cause: id,
    summary: `Row ${row} of ${file}, "${text}", has ${describeMoney(amount)} on ${date}, as has bank line ${knownLine}, "${knownText}". The files cannot show whether these are one movement or two. Accept adds it as a second line, and dismiss takes it for a repeat.`,
    amount,
    evidence: { reason: POSSIBLE_REPEAT, bankAccount, import: importId, row, date, text, knownLine, knownText },
  };
}

/** Lines held back because they may repeat a known one, and the cases that ask a person. Hold `lockBankMatching`. */
@Injectable()
export class Doubts {
  constructor(
    private readonly cases: Cases,
    private readonly postings: BankPostings,
  ) {}

  async syncCases(tx: Tx, bankAccount: string): Promise<void> {
    const open = await sql<OpenDoubt>(
      tx,
      `SELECT d.id, d.day::text AS date, d.amount_minor AS minor, d.currency, file_row AS row, i.id AS "importId",
              coalesce(s.file_name, i.file_name, 'import ' || i.id) AS file, l.id AS "knownLine",
              left(trim(d.counterparty || ' ' || d.text), 200) AS text,
              left(trim(l.counterparty || ' ' || l.text), 200) AS "knownText"
       FROM bank_doubts d JOIN bank_lines l ON l.id = known_line_id JOIN bank_statements s ON s.id = statement_id
       JOIN published_imports i ON i.id = s.import_id
       WHERE d.bank_account = $1 AND ${IS_OPEN} ORDER BY d.id`,
      [bankAccount],
    );
    const wanted = open.map((doubt) => caseOf(bankAccount, doubt));
    await this.cases.sync(tx, [DOUBTS_SUBJECT.of({ bankAccount })], wanted);
  }

  /** Makes each a line of its own, due for matching, or one more source of the known line. */
  async answer(tx: Tx, ids: readonly string[], answer: 'separate' | 'repeat'): Promise<void> {
    await sql(
      tx,
      `WITH answered AS (
         UPDATE bank_doubts SET answer = $2, line_id = CASE WHEN $2 = 'repeat' THEN known_line_id ELSE own_line_id END
         WHERE id = ANY ($1::bigint[]) AND ${IS_OPEN} RETURNING *
       ), added AS (
         INSERT INTO bank_lines (id, bank_account, currency, ${LINE_COLUMNS})
         SELECT line_id, bank_account, currency, ${LINE_COLUMNS} FROM answered WHERE answer = 'separate'
       ), asked_of_the_new_line AS (
         UPDATE bank_doubts d SET known_line_id = a.line_id FROM answered a
         WHERE a.answer = 'separate' AND (d.known_line_id, d.wording) = (a.known_line_id, a.wording)
           AND d.answer IS NULL AND d.id <> ALL ($1::bigint[])
       )
       INSERT INTO bank_line_sources (statement_id, line_id, file_row, wording, bank_id)
       SELECT statement_id, line_id, file_row, wording, bank_id FROM answered`,
      [ids, answer],
    );
  }

  /** Asks again, and withdraws the line that the answer added. */
  async takeBack(tx: Tx, id: string, source: Source): Promise<void> {
    const [doubt] = await sql<{ line_id: string; answer: string; held: boolean; gone: boolean }>(
      tx,
      `SELECT line_id, answer,
              EXISTS (SELECT FROM bank_line_sources WHERE line_id = d.line_id AND statement_id <> d.statement_id) AS held,
              NOT EXISTS (SELECT FROM bank_line_sources
                          WHERE line_id = d.known_line_id AND statement_id <> d.statement_id) AS gone
       FROM bank_doubts d WHERE id = $1 AND answer IS NOT NULL`,
      [id],
    );
    if (!doubt || doubt.gone) {
      throw new Refusal('conflict', 'nothing_to_undo', 'One of the two files has been undone, so no question is left.');
    }
    const added = doubt.answer === 'separate';
    if (added && doubt.held) {
      throw new Refusal('conflict', 'nothing_to_undo', `A later file shows bank line ${doubt.line_id} too.`);
    }
    await sql(
      tx,
      `WITH unseen AS (
         DELETE FROM bank_line_sources WHERE (statement_id, line_id) IN (SELECT statement_id, line_id FROM bank_doubts WHERE id = $1)
       ), asked_as_before AS (
         UPDATE bank_doubts d SET known_line_id = a.known_line_id FROM bank_doubts a
         WHERE a.id = $1 AND d.known_line_id = a.line_id AND d.answer IS NULL
       ) UPDATE bank_doubts SET answer = NULL, line_id = NULL, own_line_id = DEFAULT WHERE id = $1`,
      [id],
    );
    if (added) await this.postings.release(tx, [doubt.line_id], { status: 'withdrawn' }, source);
  }

  /** Before an import is undone. A line of its own that another file words the same stays, with what it has paid. */
  async beforeUndo(tx: Tx, importId: string, bankAccount: string): Promise<void> {
    const heirs = await sql<{ id: string }>(
      tx,
      `SELECT min(d.id) AS id FROM bank_doubts d JOIN bank_statements s ON s.id = d.statement_id
       WHERE d.bank_account = $2 AND s.import_id <> $1 AND ${IS_OPEN} AND (
         SELECT bool_and(o.import_id = $1) AND bool_or(seen.wording = d.wording)
         FROM bank_line_sources seen JOIN bank_statements o ON o.id = seen.statement_id WHERE seen.line_id = d.known_line_id)
       GROUP BY known_line_id`,
      [importId, bankAccount],
    );
    const ids = heirs.map(({ id }) => id);
    await this.answer(tx, ids, 'repeat');
  }

  /** Once an import's lines are withdrawn. What was held back as a repeat of one of them is then a line. */
  async afterUndo(tx: Tx, importId: string, bankAccount: string): Promise<void> {
    await sql(
      tx,
      'DELETE FROM bank_doubts WHERE statement_id IN (SELECT id FROM bank_statements WHERE import_id = $1)',
      [importId],
    );
    await sql(tx, 'UPDATE bank_doubts SET settled_by = NULL WHERE settled_by = $1', [importId]);
    const freed = await sql<{ id: string }>(
      tx,
      `SELECT min(d.id) AS id FROM bank_doubts d JOIN bank_lines l ON l.id = known_line_id
       WHERE d.bank_account = $1 AND ${IS_OPEN} AND l.status = 'withdrawn' GROUP BY known_line_id`,
      [bankAccount],
    );
    const ids = freed.map(({ id }) => id);
    await this.answer(tx, ids, 'separate');
    await sql(
      tx,
      `UPDATE bank_doubts d SET known_line_id = freed.line_id FROM bank_doubts freed
       WHERE freed.id = ANY ($1::bigint[]) AND d.known_line_id = freed.known_line_id AND d.answer IS NULL`,
      [ids],
    );
    await this.syncCases(tx, bankAccount);
  }
}
