-- Splits `entries` and `texts` into 16 partitions each, by a hash of the stream, in one transaction.
-- Run it as the owner with the service stopped, and then `letopis migrate`, which grants the restricted role its rights.
DO $$
DECLARE
    name text;
BEGIN
    ALTER TABLE photos DROP CONSTRAINT erased_with_its_text;
    FOREACH name IN ARRAY '{entries,texts}'::text[] LOOP
        EXECUTE format('ALTER TABLE %I RENAME TO whole', name);
        EXECUTE format('CREATE TABLE %I (LIKE whole INCLUDING ALL) PARTITION BY HASH (stream)', name);
        FOR part IN 0..15 LOOP
            EXECUTE format(
                'CREATE TABLE %I PARTITION OF %I FOR VALUES WITH (MODULUS 16, REMAINDER %s) '
                'WITH (toast_tuple_target = 8160)', name || '_' || part, name, part
            );
        END LOOP;
        EXECUTE format('INSERT INTO %I SELECT * FROM whole', name);
        DROP TABLE whole;
    END LOOP;

    -- A statement trigger guards only the table that the statement names, so each partition needs its own.
    FOR name IN SELECT relid::text FROM pg_partition_tree('entries') LOOP
        EXECUTE format(
            'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %I '
            'FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()', name
        );
        EXECUTE format('ALTER TABLE %I ENABLE ALWAYS TRIGGER append_only', name);
    END LOOP;
    CREATE TRIGGER erased AFTER DELETE ON texts FOR EACH ROW EXECUTE FUNCTION note_erasure();
    ALTER TABLE photos ADD CONSTRAINT erased_with_its_text
        FOREIGN KEY (stream, seq, digest) REFERENCES texts ON DELETE CASCADE;
    ANALYZE entries, texts;
END $$;
