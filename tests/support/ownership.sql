-- Notes each write of a room's by a process that does not own the room. It shares nothing with the
-- server's own check: it goes by who is connected, and looks at the moment of the commit.
CREATE SCHEMA audit;
CREATE TABLE audit.faults (fault text);
CREATE SEQUENCE audit.writes;
CREATE TABLE audit.annexed (key text);  -- rounds that were saved by an annex

CREATE FUNCTION audit.demand(what text, room text, annexes_count bool) RETURNS void
LANGUAGE sql AS $$
    SELECT nextval('audit.writes');
    INSERT INTO audit.faults
    SELECT format('%s of %s: written by %s, which does not own it', what, room,
                  current_setting('application_name'))
    WHERE NOT EXISTS (
        SELECT FROM rooms JOIN nodes USING (fence)
        WHERE process = current_setting('application_name')
          AND (key = room OR annexes_count AND starts_with(key, room || '@')))
$$;

-- A guest's room is filed behind a plus. A ladder's rounds are saved by the owners of its annexes,
-- in the transaction that takes them out of the annex's journal.
CREATE FUNCTION audit.check_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    PERFORM audit.demand(TG_TABLE_NAME, ltrim(coalesce(NEW.room_key, OLD.room_key), '+'),
                         TG_TABLE_NAME = 'rounds');
    IF TG_TABLE_NAME = 'rounds' THEN
        INSERT INTO audit.annexed SELECT NEW.key FROM rooms JOIN nodes USING (fence)
        WHERE key = NEW.room_key AND process != current_setting('application_name');
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON journal
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION audit.check_write();
CREATE CONSTRAINT TRIGGER audit AFTER INSERT ON rounds
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION audit.check_write();

-- The second score would take the place of the first, and leave no trace.
CREATE FUNCTION audit.note_rescoring() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit.faults
    VALUES (format('maze %s of contest %s was scored twice', NEW.maze, NEW.contest));
    RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER UPDATE ON contest_scores
    FOR EACH ROW WHEN (NEW.round_key != OLD.round_key) EXECUTE FUNCTION audit.note_rescoring();

-- When each room was opened, and under which lease.
CREATE TABLE audit.openings (key text, fence bigint, at float);
CREATE FUNCTION audit.note_opening() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit.openings VALUES (NEW.key, NEW.fence, extract(epoch FROM clock_timestamp()));
    RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER UPDATE ON rooms
    FOR EACH ROW WHEN (NEW.open > OLD.open) EXECUTE FUNCTION audit.note_opening();
