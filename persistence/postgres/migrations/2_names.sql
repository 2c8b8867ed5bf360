-- +goose Up

-- A player's record may hold only a name, with no match that leads to it.
CREATE INDEX players_guilds ON players (user_id, guild_id);
