import { Rows, sql, type Tx } from '#database';
import { ERASED } from '#kernel';

export interface FileRow {
  readonly importId: string;
  readonly row: number;
}

const FILE_ROWS = new Rows<FileRow>([
  ['id', 'bigint', ({ importId }) => importId],
  ['row', 'int', ({ row }) => row],
]);

/** An import's summary shows its file's first lines. Returns how many summaries had words of these rows. */
export async function eraseFromSummaries(tx: Tx, rows: readonly FileRow[]): Promise<number> {
  const erased = await sql(
    tx,
    `WITH files AS (SELECT id, array_agg(row) AS rows FROM (${FILE_ROWS.select}) r GROUP BY id
     ), shown AS (
       SELECT id, jsonb_agg(CASE WHEN (line ->> 'row')::int = ANY (rows)
         THEN line || jsonb_build_object('text', $3::text, 'reference', '') ELSE line END ORDER BY place) AS lines
       FROM files JOIN imports USING (id), jsonb_array_elements(summary -> 'firstLines') WITH ORDINALITY l (line, place)
       GROUP BY id
     )
     UPDATE imports i SET summary = jsonb_set(summary, '{firstLines}', lines) FROM shown
     WHERE i.id = shown.id AND summary -> 'firstLines' <> lines RETURNING 1`,
    [...FILE_ROWS.values(rows), ERASED],
  );
  return erased.length;
}
