ALTER TABLE memories
  -- An RFC 5545 rule, read in the memory's zone. `event_at` and `event_end` are those of its first time.
  ADD COLUMN recurrence text,
  -- When the last of its times is over, or null if the rule has no end.
  ADD COLUMN recurs_until timestamptz(3),
  -- The reminder comes at the event's own time, and not ahead of it.
  ADD COLUMN alarm boolean NOT NULL DEFAULT false;
