-- Migrations are numbered from 1 with no gaps. A bot refuses a database that has had more than it knows.

-- +goose Up

-- A record is JSON, kept as text so that it reads back exactly.
CREATE TABLE uptime (
    id       bigint PRIMARY KEY CHECK (id = 0),
    revision bigint NOT NULL,
    record   text   NOT NULL
);

CREATE TABLE servers (
    guild_id bigint PRIMARY KEY,
    revision bigint NOT NULL,
    record   text   NOT NULL
);

CREATE TABLE profiles (
    user_id  bigint PRIMARY KEY,
    revision bigint NOT NULL,
    record   text   NOT NULL
);

CREATE TABLE players (
    guild_id bigint,
    user_id  bigint,
    revision bigint NOT NULL,
    record   text   NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

CREATE TABLE matches (
    match_id bigint PRIMARY KEY,
    revision bigint NOT NULL,
    record   text   NOT NULL
);

-- The other tables hold nothing that the records do not. Times are Unix milliseconds.
CREATE TABLE seats (
    match_id    bigint  REFERENCES matches ON DELETE CASCADE,
    user_id     bigint,
    guild_id    bigint  NOT NULL,
    channel_id  bigint  NOT NULL,
    stage       text    NOT NULL,
    listed_at   bigint  NOT NULL,
    opponent_id bigint  NOT NULL,
    outcome     bigint  NOT NULL,
    rated       boolean NOT NULL,
    PRIMARY KEY (match_id, user_id)
);
CREATE UNIQUE INDEX seats_taken ON seats (guild_id, channel_id, user_id) WHERE stage = 'playing';
CREATE INDEX seats_listed ON seats (guild_id, user_id, stage, listed_at DESC, match_id DESC);
CREATE INDEX seats_guilds ON seats (user_id, guild_id);

CREATE TABLE appointments (
    match_id bigint PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    due_at   bigint NOT NULL
);
CREATE INDEX appointments_due ON appointments (due_at, match_id);

CREATE TABLE ranks (
    guild_id bigint,
    user_id  bigint,
    ladder   text,
    season   bigint           NOT NULL,
    rating   double precision NOT NULL,
    PRIMARY KEY (guild_id, user_id, ladder),
    FOREIGN KEY (guild_id, user_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX ranks_falling ON ranks (guild_id, season, ladder, rating DESC, user_id);

-- Lets a commit be sent whole: the server itself gives it up if a revision has moved on.
-- +goose StatementBegin
CREATE FUNCTION mancalabot_expect_one(updated bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF updated <> 1 THEN
        RAISE serialization_failure USING MESSAGE = 'a record has changed since it was read';
    END IF;
END
$$;
-- +goose StatementEnd
