import { SqlMigration } from './sql-migration.js';

/** Latin, Greek and Cyrillic, as first and last code points. ASCII comes first, as `translate` searches in order. */
const ALPHABETS = [
  [0x41, 0x5a],
  [0xc0, 0x17f],
  [0x386, 0x52f],
  [0x180, 0x24f],
  [0x1e00, 0x1eff],
] as const;

const FOLDS = ALPHABETS.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index)),
).flatMap((letter) => {
  // By way of the capital, so that a final sigma and a dotless i meet their kin.
  const capital = letter.toUpperCase();
  const folded = (capital.length === 1 ? capital : letter).toLowerCase()[0]!;
  return folded === letter ? [] : { letter, folded };
});

export class Search1798761600210 extends SqlMigration {
  protected readonly sql = `
    -- lower() depends on the database's locale: under C it knows only ASCII, and in Turkish I is not i.
    CREATE FUNCTION fold_case(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
      RETURN CASE WHEN octet_length($1) = length($1) THEN lower($1 COLLATE "C")
        ELSE translate($1 COLLATE "C", '${FOLDS.map(({ letter }) => letter).join('')}',
                       '${FOLDS.map(({ folded }) => folded).join('')}') END;

    -- What an order is searched by. It is apart from orders, as a payment writes every index there.
    CREATE TABLE order_names (
      arrival bigint NOT NULL,
      reference text COLLATE "C" NOT NULL,
      -- Personal data: a copy of the one that the shop gave.
      email text COLLATE "C"
    );
    INSERT INTO order_names SELECT arrival, reference, customer ->> 'email' FROM orders ORDER BY arrival;
    -- In blocks of arrivals, so that the newest matches are found without sorting all of them.
    CREATE INDEX order_names_by_start ON order_names ((arrival >> 14), fold_case(reference));
    CREATE INDEX order_names_by_end ON order_names ((arrival >> 14), reverse(fold_case(reference)));
    CREATE INDEX order_names_by_email ON order_names (fold_case(email), arrival) WHERE email IS NOT NULL;

    CREATE INDEX customers_by_email ON customers (fold_case((customer ->> 'email') COLLATE "C"))
      WHERE customer ->> 'email' IS NOT NULL;
    CREATE INDEX payments_with_no_order ON payments (id) WHERE order_reference IS NULL;
  `;
}
