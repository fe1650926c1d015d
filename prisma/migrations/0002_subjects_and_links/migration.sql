ALTER TABLE messages
  -- A program sent it in the person's place.
  ADD COLUMN automated boolean NOT NULL DEFAULT false,
  -- A role play was under way at the end of this turn.
  ADD COLUMN role_play boolean NOT NULL DEFAULT false;

ALTER TABLE memories
  -- Null where no model has read the sentence.
  ADD COLUMN subject text CHECK (subject IN ('user', 'other', 'project')),
  ADD COLUMN speaker text,
  -- The owner's memories that this one may have replaced, or been replaced by. Each of the two names the other.
  ADD COLUMN linked uuid[] NOT NULL DEFAULT '{}',
  -- A change of type reaches every row, whereas row-level security would hide them all from an UPDATE.
  ALTER COLUMN claim TYPE jsonb USING coalesce(claim -> 'values', '[]');

-- The words that give the memory away, as a JSON array.
ALTER TABLE memories RENAME COLUMN claim TO value_phrases;

-- The worker cannot load the extraction model.
ALTER TABLE workers ADD COLUMN lacks_model boolean NOT NULL DEFAULT false;

-- A tenant's latest run of judging its conversations again: a row for each user, and one for the team. It holds no text.
CREATE TABLE rejudgings (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  preview boolean NOT NULL,
  messages integer NOT NULL,
  judged integer NOT NULL DEFAULT 0,
  -- The last message that was judged.
  session_id text NOT NULL DEFAULT '',
  position integer NOT NULL DEFAULT -1,
  -- Statements that were not upheld, of memories that have others still to be judged.
  unkept uuid[] NOT NULL DEFAULT '{}',
  dormant uuid[] NOT NULL DEFAULT '{}',
  withdrawn integer NOT NULL DEFAULT 0,
  added integer NOT NULL DEFAULT 0,
  requested_at timestamptz(3) NOT NULL,
  finished_at timestamptz(3),
  PRIMARY KEY (tenant_id, owner_id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);

ALTER TABLE rejudgings ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own ON rejudgings USING (
  tenant_id = (SELECT nullif(current_setting('kinmem.tenant', true), '')::uuid)
  AND (owner_id = (SELECT nullif(current_setting('kinmem.owner', true), ''))
    OR (SELECT current_setting('kinmem.everyone', true) = 'on'))
);
