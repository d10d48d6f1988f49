-- What the relay sent, in the order of arrival. A finished row loses its body and stays a while, to know a repeat by.
CREATE TABLE claworld_events (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  person      TEXT NOT NULL,
  key         TEXT NOT NULL UNIQUE,
  lane        TEXT NOT NULL,
  state       TEXT NOT NULL,
  attempts    INTEGER NOT NULL DEFAULT 0,
  received_at INTEGER NOT NULL,
  due_at      INTEGER NOT NULL,
  body        TEXT
);
CREATE INDEX claworld_events_waiting ON claworld_events (lane, id) WHERE state = 'waiting';
CREATE INDEX claworld_events_by_age ON claworld_events (received_at);

-- The transcripts of chats with peers. The service returns no message text, so this is the only copy.
CREATE TABLE claworld_lines (
  id       INTEGER PRIMARY KEY,
  person   TEXT NOT NULL,
  chat     TEXT NOT NULL,
  delivery TEXT NOT NULL,
  speaker  TEXT NOT NULL,
  at       INTEGER NOT NULL,
  text     TEXT NOT NULL,
  UNIQUE (chat, delivery, speaker)
);

-- The ledger of reports to the owner. `body` is the whole report; the other columns repeat what is searched.
CREATE TABLE claworld_reports (
  id     TEXT NOT NULL UNIQUE,
  person TEXT NOT NULL,
  at     INTEGER NOT NULL,
  stage  TEXT NOT NULL,
  body   TEXT NOT NULL
);
CREATE INDEX claworld_reports_by_time ON claworld_reports (at);
CREATE INDEX claworld_reports_by_stage ON claworld_reports (stage);
