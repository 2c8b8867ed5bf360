-- +goose Up

CREATE TABLE scores (
    guild_id bigint,
    month    bigint,
    user_id  bigint,
    revision bigint NOT NULL,
    record   text   NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
);
