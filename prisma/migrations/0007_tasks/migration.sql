-- A to-do with no date.
ALTER TABLE memories
  DROP CONSTRAINT memories_type_check,
  ADD CONSTRAINT memories_type_check CHECK (type IN ('preference', 'convention', 'fact', 'decision', 'event', 'task'));

CREATE INDEX memories_to_do ON memories (tenant_id, owner_id) WHERE status = 'active' AND type = 'task';
