CREATE TABLE observations (
  id TEXT PRIMARY KEY,
  -- The day that it came in, in UTC.
  day TEXT NOT NULL,
  installation TEXT NOT NULL,
  data TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX observations_by_day ON observations (day, installation);

-- So that holding to the daily limit does not read a day's rows for each batch.
CREATE TABLE days (day TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT;

CREATE TRIGGER count_observation AFTER INSERT ON observations BEGIN
  INSERT INTO days VALUES (new.day, 1) ON CONFLICT (day) DO UPDATE SET count = count + 1;
END;

CREATE TABLE answers (name TEXT PRIMARY KEY, at INTEGER NOT NULL, data TEXT NOT NULL) STRICT;
