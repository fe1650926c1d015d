-- A deletion whose traces are still being removed, or something forgotten on request that can still be undone.
CREATE TABLE removals (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  -- An `undone` row holds no text. It keeps the same request from being obeyed twice.
  state text NOT NULL CHECK (state IN ('deleting', 'forgotten', 'undone')),
  -- The facts, and the turns that said them.
  target jsonb NOT NULL,
  -- The rows that an undo puts back.
  records jsonb NOT NULL,
  -- The message that asked to forget.
  request_id uuid,
  -- The sessions in which it was said or asked.
  session_ids text[] NOT NULL,
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);

-- Words that a forgetting took out of a text. They go with the record that they came from.
CREATE TABLE removed_pieces (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  removal_id uuid NOT NULL,
  message_id uuid,
  summary_id uuid,
  statement_id uuid,
  -- Which of the record's texts, and where in it the mark now stands.
  field integer NOT NULL,
  start integer NOT NULL,
  text text NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  CHECK (num_nonnulls(message_id, summary_id, statement_id) = 1),
  FOREIGN KEY (tenant_id, owner_id, removal_id) REFERENCES removals ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, message_id) REFERENCES messages ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, summary_id) REFERENCES summaries ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, statement_id) REFERENCES statements ON DELETE CASCADE
);
CREATE INDEX removed_pieces_by_removal ON removed_pieces (tenant_id, owner_id, removal_id);
CREATE INDEX removed_pieces_by_message ON removed_pieces (tenant_id, owner_id, message_id) WHERE message_id IS NOT NULL;
CREATE INDEX removed_pieces_by_summary ON removed_pieces (tenant_id, owner_id, summary_id) WHERE summary_id IS NOT NULL;
CREATE INDEX removed_pieces_by_statement ON removed_pieces (tenant_id, owner_id, statement_id) WHERE statement_id IS NOT NULL;

DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY '{removals,removed_pieces}'::text[] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
    EXECUTE format($q$CREATE POLICY own ON %I USING (
      tenant_id = (SELECT nullif(current_setting('kinmem.tenant', true), '')::uuid)
      AND (owner_id = (SELECT nullif(current_setting('kinmem.owner', true), ''))
        OR (SELECT current_setting('kinmem.everyone', true) = 'on')))$q$, name);
  END LOOP;
END $$;
