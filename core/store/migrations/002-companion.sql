-- When each person's greetings are next planned. Only people who have agreed to greetings have a row.
CREATE TABLE companion_watch (
  person TEXT PRIMARY KEY,
  at     INTEGER NOT NULL
) WITHOUT ROWID;
