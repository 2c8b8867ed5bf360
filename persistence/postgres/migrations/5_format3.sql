-- +goose Up

-- Format 3 adds fields and values to the records, and no table. This step makes an older bot refuse the database.
SELECT 1;
