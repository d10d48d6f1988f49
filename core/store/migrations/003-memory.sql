-- The memory jobs that have work waiting. `since` is the time of the oldest note that the job has not yet seen.
CREATE TABLE memory_jobs (
  person TEXT NOT NULL,
  job TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  since INTEGER NOT NULL,
  PRIMARY KEY (person, job)
) WITHOUT ROWID
