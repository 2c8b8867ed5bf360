-- +goose Up

CREATE TABLE tournaments (
    tournament_id bigint PRIMARY KEY,
    revision      bigint NOT NULL,
    record        text   NOT NULL
);
