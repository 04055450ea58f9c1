/** For a query of `events`: the body without personal data. */
export const PERMANENT_BODY = `coalesce(own_body, (
  SELECT bodies[array_position(seqs, events.seq)] FROM event_bundles b
  WHERE b.position = events.position AND last_seq >= events.seq ORDER BY last_seq LIMIT 1))`;

/** The body with its personal data, while we still hold that. */
export const WHOLE_BODY = `coalesce((SELECT p.body FROM personal_bodies p WHERE p.seq = events.seq), ${PERMANENT_BODY}) AS body`;
