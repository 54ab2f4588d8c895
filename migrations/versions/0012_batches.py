"""A write may carry many idempotency keys, so that a batch of actions is one commit."""

from alembic import op

revision = "0012"
down_revision = "0011"

# Takes [{appends: [{stream, kind, after, prev, bytes, texts, text_seqs, erase, ownership, tokens}], memos: [{key,
# request, answer}]}], and answers for each write whether it was 'written', met a 'conflict' or was 'repeated'. The
# lines come apart from the JSON, which would escape them: each append has the next `bytes` of `content`, with line
# breaks between its lines. Plans are made once and kept, so they must not be the table scans that suit a young
# database.
# The function of one argument stays, for a process that is yet to be upgraded.
APPEND_WRITES = """
CREATE OR REPLACE FUNCTION append_writes(writes jsonb, content bytea) RETURNS text[] LANGUAGE plpgsql
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
DECLARE
    one jsonb;
    part record;
    taken int := 0;
    lines text[];
    last int;
    head bytea;
    outcome text;
    outcomes text[] := '{}';
BEGIN
    -- In id order, so that two writers never wait for each other.
    PERFORM FROM streams
    WHERE id = ANY (ARRAY(SELECT (each #>> '{}')::uuid FROM jsonb_path_query(writes, '$[*].appends[*].stream') each))
    ORDER BY id FOR NO KEY UPDATE;

    FOR one IN SELECT jsonb_array_elements(writes) LOOP
        outcome := CASE
            WHEN EXISTS (
                SELECT FROM jsonb_array_elements(one -> 'memos') memo
                WHERE (SELECT true FROM memos WHERE key = decode(memo ->> 'key', 'base64'))
            ) THEN 'repeated'
            WHEN EXISTS (
                SELECT FROM jsonb_to_recordset(one -> 'appends') AS wanted (stream uuid, after int, prev text)
                WHERE coalesce(
                    (SELECT seq <> after OR encode(digest, 'hex') <> prev FROM streams WHERE id = stream), after <> 0
                )
            ) THEN 'conflict'
            ELSE 'written'
        END;
        outcomes := outcomes || outcome;

        IF outcome = 'written' AND one -> 'memos' <> '[]' THEN
            INSERT INTO memos (key, request, answer)
            SELECT decode(key, 'base64'), decode(request, 'base64'), decode(answer, 'base64')
            FROM jsonb_to_recordset(one -> 'memos') AS memo (key text, request text, answer text);
        END IF;
        FOR part IN
            SELECT * FROM jsonb_to_recordset(one -> 'appends')
            AS (
                stream uuid, kind text, after int, bytes int, texts jsonb, text_seqs jsonb, erase text[],
                ownership jsonb, tokens jsonb
            )
        LOOP
            taken := taken + part.bytes;
            CONTINUE WHEN outcome <> 'written';
            lines := string_to_array(
                convert_from(substr(content, taken - part.bytes + 1, part.bytes), 'UTF8'), chr(10)
            );
            last := part.after + cardinality(lines);
            head := sha256(convert_to(lines[cardinality(lines)], 'UTF8'));
            IF part.after = 0 THEN
                INSERT INTO streams (id, kind, owner, public, parent, seq, digest)
                SELECT part.stream, part.kind, owner, public, parent, last, head
                FROM jsonb_to_record(part.ownership) AS (owner uuid, public boolean, parent uuid);
            ELSE
                UPDATE streams SET seq = last, digest = head WHERE id = part.stream;
            END IF;
            INSERT INTO entries (stream, seq, line)
            SELECT part.stream, part.after + n, line FROM unnest(lines) WITH ORDINALITY AS added (line, n);
            INSERT INTO arrivals (stream, after, until) VALUES (part.stream, part.after, last);
            IF part.tokens <> '[]' THEN
                INSERT INTO tokens SELECT * FROM jsonb_populate_recordset(NULL::tokens, part.tokens)
                ON CONFLICT DO NOTHING;
            END IF;
            IF part.erase <> '{}' THEN
                DELETE FROM texts WHERE stream = part.stream AND digest = ANY (part.erase);
            END IF;
            IF part.texts <> '{}' THEN
                INSERT INTO texts (stream, seq, digest, body)
                SELECT part.stream, coalesce((part.text_seqs -> key)::int, part.after + 1), key, value
                FROM jsonb_each_text(part.texts);
            END IF;
        END LOOP;
    END LOOP;
    RETURN outcomes;
END $$
"""


def upgrade() -> None:
    op.execute(APPEND_WRITES)
