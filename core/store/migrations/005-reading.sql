-- The messages that the model has yet to read, with the agent's replies. The last few that it has read stay for a
-- day, so that the next reading knows what "it" refers to.
CREATE TABLE turns (
  person        TEXT NOT NULL,
  turn          INTEGER NOT NULL,
  at            INTEGER NOT NULL,
  text          TEXT NOT NULL,
  reply         TEXT NOT NULL DEFAULT '',
  handed_over   INTEGER NOT NULL,
  possible_risk INTEGER NOT NULL,
  is_read       INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (person, turn)
) WITHOUT ROWID;

-- When each person's unread messages are next looked at. Only people who have some have a row.
CREATE TABLE readings_due (
  person TEXT PRIMARY KEY,
  at     INTEGER NOT NULL
) WITHOUT ROWID;

-- Every applied change: who read the user's words so, from which words, and the change that takes it back.
CREATE TABLE journal (
  person  TEXT NOT NULL,
  number  INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  turn    INTEGER NOT NULL,
  reader  TEXT NOT NULL,
  type    TEXT NOT NULL,
  subject TEXT NOT NULL,
  quote   TEXT NOT NULL,
  summary TEXT NOT NULL,
  undo    TEXT,
  undone  INTEGER NOT NULL,
  PRIMARY KEY (person, number)
) WITHOUT ROWID;
