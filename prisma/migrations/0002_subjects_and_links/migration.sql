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
