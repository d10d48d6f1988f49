-- Times are seconds since 1970 in UTC. Every row about someone has their name in `person`.

CREATE TABLE documents (
  person TEXT NOT NULL,
  name   TEXT NOT NULL,
  body   TEXT NOT NULL,
  UNIQUE (person, name)
);

-- Where the host delivers to a person.
CREATE TABLE routes (
  person TEXT PRIMARY KEY,
  route  TEXT NOT NULL
) WITHOUT ROWID;

-- Follow-ups. `body` is the whole item; the other columns repeat what is searched.
CREATE TABLE items (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  person     TEXT NOT NULL,
  kind       TEXT NOT NULL,
  stage      TEXT NOT NULL,
  status     TEXT NOT NULL,
  live       INTEGER NOT NULL,
  due_at     INTEGER,
  review_at  INTEGER,
  touched_at INTEGER NOT NULL,
  body       TEXT NOT NULL
);
CREATE INDEX items_by_touch ON items (person, live, touched_at);
CREATE INDEX items_staged ON items (person, touched_at) WHERE live AND stage = 'candidate';
CREATE INDEX items_to_review ON items (review_at) WHERE review_at IS NOT NULL;

-- The content words of live items, by which a later message finds them.
CREATE TABLE item_terms (
  person TEXT NOT NULL,
  term   TEXT NOT NULL,
  item   INTEGER NOT NULL,
  PRIMARY KEY (person, term, item)
) WITHOUT ROWID;

-- What the parts of Kith would like to send. `fire_at` is `due_at` after holds, leases and retries.
CREATE TABLE proposals (
  person     TEXT NOT NULL,
  subject    TEXT NOT NULL,
  purpose    TEXT NOT NULL,
  due_at     INTEGER NOT NULL,
  fire_at    INTEGER NOT NULL,
  expires_at INTEGER,
  consented  INTEGER NOT NULL,
  lease      TEXT,
  failures   INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (person, subject)
) WITHOUT ROWID;
CREATE INDEX proposals_by_time ON proposals (fire_at) WHERE consented;

-- One for each job in the host. An upkeep ticket has an empty person and no route.
CREATE TABLE tickets (
  ticket     TEXT PRIMARY KEY,
  person     TEXT NOT NULL,
  fire_at    INTEGER NOT NULL,
  route      TEXT,
  job        TEXT,
  claimed_at INTEGER
) WITHOUT ROWID;

-- Messages handed to the host, with the proposals that each one settled.
CREATE TABLE sends (
  id        INTEGER PRIMARY KEY,
  person    TEXT NOT NULL,
  ticket    TEXT NOT NULL,
  at        INTEGER NOT NULL,
  purpose   TEXT NOT NULL,
  kind      TEXT NOT NULL,
  text      TEXT NOT NULL,
  outcome   TEXT NOT NULL,
  answered  INTEGER NOT NULL DEFAULT 0,
  proposals TEXT NOT NULL
);
CREATE INDEX sends_by_time ON sends (person, at);
CREATE INDEX sends_by_ticket ON sends (ticket);

-- Why something was sent, held or dropped.
CREATE TABLE decisions (
  id      INTEGER PRIMARY KEY,
  person  TEXT NOT NULL,
  subject TEXT NOT NULL,
  at      INTEGER NOT NULL,
  reason  TEXT NOT NULL,
  until   INTEGER
);
CREATE INDEX decisions_by_person ON decisions (person, id);
