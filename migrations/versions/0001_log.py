"""The log, the feed and the projectors' bookkeeping."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSE_CHANGE = """
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP USING ERRCODE = 'restrict_violation';
END $$
"""

# Takes [{appends: [{stream, kind, after, prev, lines, texts, erase, custody}], memo}] and answers for each write
# whether it was 'written', met a 'conflict' or was 'repeated'. Plans are made once and kept, so they must not be the
# table scans that suit a young database.
APPEND_WRITES = """
CREATE OR REPLACE FUNCTION append_writes(writes jsonb) RETURNS text[] LANGUAGE plpgsql
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    one jsonb;
    part record;
    outcomes text[] := '{}';
BEGIN
    -- In id order, so that two writers never wait for each other.
    PERFORM FROM streams
    WHERE id = ANY (ARRAY(SELECT (each #>> '{}')::uuid FROM jsonb_path_query(writes, '$[*].appends[*].stream') each))
    ORDER BY id FOR NO KEY UPDATE;

    FOR one IN SELECT jsonb_array_elements(writes) LOOP
        IF EXISTS (SELECT FROM memos WHERE key = decode(one #>> '{memo,key}', 'base64')) THEN
            outcomes := outcomes || 'repeated'::text;
            CONTINUE;
        END IF;
        IF EXISTS (
            SELECT FROM jsonb_to_recordset(one -> 'appends') AS wanted (stream uuid, after int, prev text)
            WHERE coalesce(
                (SELECT seq <> after OR encode(digest, 'hex') <> prev FROM streams WHERE id = stream), after <> 0
            )
        ) THEN
            outcomes := outcomes || 'conflict'::text;
            CONTINUE;
        END IF;

        IF one #>> '{memo,key}' IS NOT NULL THEN
            INSERT INTO memos (key, request, answer) VALUES (
                decode(one #>> '{memo,key}', 'base64'),
                decode(one #>> '{memo,request}', 'base64'),
                decode(one #>> '{memo,answer}', 'base64')
            );
        END IF;
        FOR part IN
            SELECT *, after + cardinality(lines) AS until, sha256(convert_to(lines[cardinality(lines)], 'UTF8')) AS head
            FROM jsonb_to_recordset(one -> 'appends')
                AS (stream uuid, kind text, after int, lines text[], texts jsonb, erase text[], custody jsonb)
        LOOP
            IF part.after = 0 THEN
                INSERT INTO streams (id, kind, owner, public, parent, seq, digest)
                SELECT part.stream, part.kind, owner, public, parent, part.until, part.head
                FROM jsonb_to_record(part.custody) AS (owner uuid, public boolean, parent uuid);
            ELSE
                UPDATE streams SET seq = part.until, digest = part.head WHERE id = part.stream;
            END IF;
            INSERT INTO entries (stream, seq, line)
            SELECT part.stream, part.after + n, line FROM unnest(part.lines) WITH ORDINALITY AS added (line, n);
            INSERT INTO arrivals (stream, after, until) VALUES (part.stream, part.after, part.until);
            IF part.erase <> '{}' THEN
                DELETE FROM texts WHERE stream = part.stream AND digest = ANY (part.erase);
            END IF;
            IF part.texts <> '{}' THEN
                INSERT INTO texts (stream, seq, digest, body)
                SELECT part.stream, part.after + 1, key, value FROM jsonb_each_text(part.texts);
            END IF;
        END LOOP;
        outcomes := outcomes || 'written'::text;
    END LOOP;
    RETURN outcomes;
END $$
"""

# An append takes its arrival's id while it holds the stream's head, so ids keep the order within each stream.
NUMBER_ARRIVALS = """
CREATE OR REPLACE FUNCTION number_arrivals() RETURNS bigint LANGUAGE plpgsql SET jit = off AS $$
DECLARE
    last bigint;
    added bigint;
BEGIN
    IF NOT EXISTS (SELECT FROM arrivals) THEN
        RETURN coalesce((SELECT max(position) FROM feed), 0);
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('letopis.sequencer'));
    last := coalesce((SELECT max(position) FROM feed), 0);
    WITH taken AS (DELETE FROM arrivals RETURNING *)
    INSERT INTO feed (position, stream, seq)
    SELECT last + row_number() OVER (ORDER BY id, seq), stream, seq FROM taken, generate_series(after + 1, until) seq;
    GET DIAGNOSTICS added = ROW_COUNT;
    IF added > 0 THEN
        PERFORM pg_notify('letopis_feed', (last + added)::text);
    END IF;
    RETURN last + added;
END $$
"""


def upgrade() -> None:
    op.create_table(
        "streams",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("owner", sa.Uuid),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("parent", sa.Uuid),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sa.Index("streams_by_owner", "owner"),
        sa.Index("streams_by_parent", "parent"),
        sa.Index("streams_by_public", "public"),
    )
    op.create_table(
        "entries",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("line", sa.Text, nullable=False),
    )
    op.create_table(
        "texts",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Index("texts_by_start", sa.text(r"left(regexp_replace(body, '^\S+ \S+ ', ''), 200)")),
    )
    op.create_table(
        "memos",
        sa.Column("key", sa.LargeBinary, primary_key=True),
        sa.Column("request", sa.LargeBinary, nullable=False),
        sa.Column("answer", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "arrivals",
        sa.Column("id", sa.BigInteger, sa.Identity(), nullable=False),
        sa.Column("stream", sa.Uuid, nullable=False),
        sa.Column("after", sa.Integer, nullable=False),
        sa.Column("until", sa.Integer, nullable=False),
    )
    op.create_table(
        "feed",
        sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("stream", sa.Uuid, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
    )
    op.create_table(
        "checkpoints",
        sa.Column("projector", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "parked_streams",
        sa.Column("projector", sa.Text, primary_key=True),
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("error", sa.Text, nullable=False),
    )

    # Room on each page lets a head move without touching its index.
    op.execute("ALTER TABLE streams SET (fillfactor = 70)")
    # Lines that fit a page stay uncompressed: they are read far more often than disks fill.
    op.execute("ALTER TABLE entries SET (toast_tuple_target = 8160)")
    # Giving the empty pages back would lock every writer out, only for them to be needed again.
    op.execute("ALTER TABLE arrivals SET (vacuum_truncate = off)")

    for function in (REFUSE_CHANGE, APPEND_WRITES, NUMBER_ARRIVALS):
        op.execute(function)
    # Statement triggers, because row triggers miss TRUNCATE; always enabled, because replica mode skips the rest.
    for table in ("entries", "feed", "memos"):
        op.execute(
            f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        op.execute(f"ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only")
