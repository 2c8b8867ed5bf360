-- +goose Up

CREATE TABLE lease (
    id       bigint PRIMARY KEY CHECK (id = 0),
    revision bigint NOT NULL,
    record   text   NOT NULL
);

-- Every index is now lines of one table, which the bot builds from the records. Owner is a record's key.
DROP TABLE seats, appointments, ranks;
CREATE TABLE index_entries (
    name  text COLLATE "C",
    key   bytea,
    value bytea NOT NULL,
    kind  text COLLATE "C" NOT NULL,
    owner bytea NOT NULL,
    PRIMARY KEY (name, key)
);
CREATE INDEX index_entries_owners ON index_entries (kind, owner);

-- Its one row names the indexes that are built.
CREATE TABLE index_versions (versions text NOT NULL);
INSERT INTO index_versions VALUES ('');

-- Keeps a bot from writing to indexes that another version has rebuilt since it started.
-- +goose StatementBegin
CREATE FUNCTION mancalabot_expect_indexes(expected text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF expected <> (SELECT versions FROM index_versions) THEN
        RAISE object_not_in_prerequisite_state
            USING MESSAGE = 'another version of mancalabot has rebuilt the indexes: run the same version on every replica';
    END IF;
END
$$;
-- +goose StatementEnd
