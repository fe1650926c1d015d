CREATE EXTENSION IF NOT EXISTS vector;

-- Tenancy

CREATE TABLE tenants (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  suspended boolean NOT NULL DEFAULT false,
  settings jsonb NOT NULL DEFAULT '{}',
  requests_per_minute integer,
  model_tokens_per_day integer,
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE api_keys (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  id uuid NOT NULL,
  name text NOT NULL,
  role text NOT NULL CHECK (role IN ('admin', 'service', 'reader')),
  team boolean NOT NULL,
  user_id text,
  -- Empty means every project.
  projects text[] NOT NULL,
  hash text NOT NULL UNIQUE,
  hint text NOT NULL,
  expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, id)
);

CREATE TABLE audit_entries (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  id uuid NOT NULL,
  actor text NOT NULL,
  credential text NOT NULL CHECK (credential IN ('operator', 'key', 'token', 'sign_in')),
  key_id uuid,
  action text NOT NULL,
  user_id text,
  target text,
  at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX audit_entries_of_erasure ON audit_entries (tenant_id, user_id) WHERE action = 'user.erase';

-- The operator's own log. It has no foreign key, so that a tenant's deletion stays on record.
CREATE TABLE operator_acts (
  tenant_id uuid NOT NULL,
  id uuid NOT NULL UNIQUE,
  tenant_name text NOT NULL,
  action text NOT NULL,
  target text,
  at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, id)
);

CREATE TABLE model_usage (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  day date NOT NULL,
  assistant text NOT NULL,
  calls integer NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  PRIMARY KEY (tenant_id, day, assistant)
);

CREATE TABLE request_counts (
  tenant_id uuid PRIMARY KEY REFERENCES tenants ON DELETE CASCADE,
  since timestamptz(3) NOT NULL,
  requests integer NOT NULL
);

CREATE TABLE maintenance_runs (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  id uuid NOT NULL,
  -- The tenant's local date for a nightly run, and null for one on request.
  night text,
  counts jsonb NOT NULL DEFAULT '{}',
  requested_at timestamptz(3) NOT NULL,
  finished_at timestamptz(3),
  PRIMARY KEY (tenant_id, id),
  UNIQUE (tenant_id, night)
);

CREATE TABLE webhooks (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  id uuid NOT NULL,
  url text NOT NULL,
  events text[] NOT NULL,
  secret text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, id)
);

-- An owner is a user or the team. Writers lock this row, and deleting it erases all that the owner has.
CREATE TABLE owners (
  tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
  owner_id text NOT NULL,
  -- Drawn from a sequence, so an erased owner who returns never has an earlier epoch again.
  epoch bigserial NOT NULL,
  timezone text,
  item_count integer NOT NULL DEFAULT 0,
  term_count bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (tenant_id, owner_id)
);

-- Conversations

CREATE TABLE sessions (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id text NOT NULL,
  project text,
  -- Another of the user's projects, which the talk has drifted to.
  suggested_project text,
  message_count integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);
CREATE INDEX sessions_newest ON sessions (tenant_id, created_at, owner_id, id);
CREATE INDEX sessions_newest_of_owner ON sessions (tenant_id, owner_id, created_at, id);

CREATE TABLE messages (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  session_id text NOT NULL,
  position integer NOT NULL,
  external_id text NOT NULL,
  role text NOT NULL CHECK (role IN ('user', 'assistant', 'system', 'developer', 'tool')),
  name text,
  content text NOT NULL,
  project text,
  assistant text NOT NULL,
  -- Whether the key that sent it may propose team memory.
  team boolean NOT NULL,
  timezone text NOT NULL,
  quotable boolean NOT NULL,
  extraction text NOT NULL CHECK (extraction IN ('pending', 'done', 'failed')),
  failure text,
  said_at timestamptz(3) NOT NULL,
  received_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  UNIQUE (tenant_id, owner_id, session_id, position),
  UNIQUE (tenant_id, owner_id, session_id, external_id),
  FOREIGN KEY (tenant_id, owner_id, session_id) REFERENCES sessions ON DELETE CASCADE
);
CREATE INDEX messages_unfinished ON messages (tenant_id, owner_id, session_id, position) WHERE extraction <> 'done';
CREATE INDEX messages_by_age ON messages (tenant_id, said_at);

CREATE TABLE summaries (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  session_id text NOT NULL,
  project text,
  goal text NOT NULL,
  progress text NOT NULL,
  conclusion text NOT NULL,
  follow_up text[] NOT NULL,
  task_status text NOT NULL CHECK (task_status IN ('open', 'done', 'blocked')),
  closed_by_session text,
  written_by text NOT NULL,
  through_position integer NOT NULL,
  said_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  PRIMARY KEY (tenant_id, owner_id, id),
  UNIQUE (tenant_id, owner_id, session_id),
  FOREIGN KEY (tenant_id, owner_id, session_id) REFERENCES sessions ON DELETE CASCADE
);

CREATE TABLE working_notes (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  session_id text NOT NULL,
  project text,
  key text NOT NULL,
  value text NOT NULL,
  assistant text NOT NULL,
  written_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id, session_id) REFERENCES sessions ON DELETE CASCADE
);
CREATE INDEX working_notes_by_session ON working_notes (tenant_id, owner_id, session_id);

-- What a session's contexts have held since its last briefing. The session need not exist yet.
CREATE TABLE given_items (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  session_id text NOT NULL,
  item_ids text[] NOT NULL,
  updated_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, session_id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);

-- Memories. Wording, status, confidence, counts and times follow from the statements.

CREATE TABLE memories (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  project text,
  content text NOT NULL,
  type text NOT NULL CHECK (type IN ('preference', 'convention', 'fact', 'decision', 'event')),
  claim jsonb NOT NULL,
  keys text[] NOT NULL,
  personal boolean NOT NULL,
  profile boolean NOT NULL,
  event_at timestamptz(3),
  event_end timestamptz(3),
  all_day boolean NOT NULL,
  timezone text NOT NULL,
  tier text NOT NULL CHECK (tier IN ('short', 'long')),
  status text NOT NULL CHECK (status IN ('pending', 'active', 'dormant', 'superseded', 'expired', 'rejected')),
  verdict text CHECK (verdict IN ('pending', 'rejected')),
  confidence double precision NOT NULL,
  weight double precision NOT NULL,
  seen_count integer NOT NULL,
  unconfirmed boolean NOT NULL,
  asserted_at timestamptz(3)[] NOT NULL,
  last_assertion_id uuid,
  superseded_by uuid,
  -- The team's record that this private memory was proposed as.
  team_rule_id uuid,
  pinned boolean NOT NULL DEFAULT false,
  resting text CHECK (resting IN ('dormant', 'expired')),
  expires_at timestamptz(3),
  first_seen_at timestamptz(3) NOT NULL,
  last_seen_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  updated_at timestamptz(3) NOT NULL,
  -- The memory of the same owner that says this one and others in a single sentence.
  merged_into uuid,
  -- A merge of it was undone, so it is never merged again.
  kept_apart boolean NOT NULL DEFAULT false,
  -- When an admin last decided its review. What happened before that raises no further flag.
  reviewed_at timestamptz(3),
  -- Maintenance has looked at it since it last changed.
  examined boolean NOT NULL DEFAULT false,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);
CREATE UNIQUE INDEX memories_by_id ON memories (tenant_id, id);
CREATE INDEX memories_standing ON memories (tenant_id, owner_id)
  WHERE status = 'active' AND (pinned OR profile OR (type = 'convention' AND project IS NOT NULL));
CREATE INDEX memories_upcoming ON memories (tenant_id, owner_id, event_at) WHERE status = 'active' AND event_at IS NOT NULL;
CREATE INDEX memories_by_team_rule ON memories (tenant_id, team_rule_id) WHERE team_rule_id IS NOT NULL;
CREATE INDEX memories_withdrawn ON memories (tenant_id, owner_id) WHERE status IN ('superseded', 'rejected') OR confidence <= 0.3;
CREATE INDEX memories_by_whole ON memories (tenant_id, owner_id, merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX memories_unexamined ON memories (tenant_id, owner_id, id) WHERE NOT examined;
CREATE INDEX memories_passing ON memories (tenant_id, owner_id)
  WHERE status IN ('active', 'dormant') AND (type = 'event' OR expires_at IS NOT NULL OR (tier = 'short' AND status = 'active'));
CREATE INDEX memories_by_confidence ON memories (tenant_id, confidence) WHERE status = 'active' AND tier = 'long';

CREATE TABLE statements (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  memory_id uuid NOT NULL,
  -- A `merge` holds the reading of a merged sentence. Nobody said it, so it is no evidence.
  kind text NOT NULL CHECK (kind IN ('said', 'confirm', 'doubt', 'wrong', 'approve', 'merge')),
  -- The sentence as it was understood; `said` has one, and so has an approval.
  reading jsonb,
  confidence double precision NOT NULL,
  requested boolean NOT NULL,
  standing boolean NOT NULL,
  -- `direct`, `rules`, or the language model's name.
  origin text NOT NULL,
  assistant text NOT NULL,
  author_id text,
  session_id text,
  message_id text,
  quote text,
  timezone text NOT NULL,
  said_at timestamptz(3) NOT NULL,
  received_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE
);
CREATE INDEX statements_by_memory ON statements (tenant_id, owner_id, memory_id);
CREATE INDEX statements_by_message ON statements (tenant_id, owner_id, session_id, message_id);

-- Two memories that cannot both hold, stored in both directions. The one asserted last wins.
CREATE TABLE rivalries (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  memory_id uuid NOT NULL,
  rival_id uuid NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, memory_id, rival_id),
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, rival_id) REFERENCES memories ON DELETE CASCADE
);
CREATE INDEX rivalries_by_rival ON rivalries (tenant_id, owner_id, rival_id);

-- Open reviews only: a decision becomes a statement.
CREATE TABLE reviews (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  memory_id uuid NOT NULL,
  reason text NOT NULL CHECK (reason IN ('proposal', 'feedback', 'pollution')),
  opened_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, memory_id),
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE reminders (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  memory_id uuid NOT NULL,
  event_at timestamptz(3) NOT NULL,
  due_at timestamptz(3) NOT NULL,
  status text NOT NULL CHECK (status IN ('scheduled', 'due', 'acknowledged')),
  PRIMARY KEY (tenant_id, owner_id, id),
  UNIQUE (tenant_id, owner_id, memory_id),
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE
);

CREATE TABLE webhook_deliveries (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id uuid NOT NULL,
  webhook_id uuid NOT NULL,
  memory_id uuid,
  type text NOT NULL,
  data jsonb NOT NULL,
  status text NOT NULL CHECK (status IN ('pending', 'delivered', 'failed')),
  attempts integer NOT NULL DEFAULT 0,
  last_result text,
  last_attempt_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, webhook_id) REFERENCES webhooks ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE
);
CREATE INDEX webhook_deliveries_by_webhook ON webhook_deliveries (tenant_id, webhook_id, id);
CREATE INDEX webhook_deliveries_by_memory ON webhook_deliveries (tenant_id, owner_id, memory_id);

-- Unfinished work, as ids only. Queue jobs point here, so a lost queue loses nothing.

CREATE TABLE tasks (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  kind text NOT NULL,
  subject text NOT NULL,
  id uuid NOT NULL,
  revision integer NOT NULL DEFAULT 0,
  urgent boolean NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  due_at timestamptz(3) NOT NULL,
  leased_until timestamptz(3),
  PRIMARY KEY (tenant_id, owner_id, kind, subject),
  UNIQUE (tenant_id, id),
  FOREIGN KEY (tenant_id, owner_id) REFERENCES owners ON DELETE CASCADE
);
CREATE INDEX tasks_due ON tasks (due_at);
CREATE INDEX tasks_in_turn ON tasks (tenant_id, kind, urgent, due_at, id);

-- The running workers' heartbeats. It is the one table that belongs to no tenant.
CREATE TABLE workers (
  id uuid PRIMARY KEY,
  seen_at timestamptz(3) NOT NULL
);

-- Search index

CREATE TABLE search_items (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  id bigserial NOT NULL,
  source text NOT NULL CHECK (source IN ('memory', 'message', 'summary')),
  memory_id uuid,
  message_id uuid,
  summary_id uuid,
  project text,
  -- A line for each term, such as "kiln 2". Ranking reads it for every candidate, and text is sent faster than arrays.
  terms text NOT NULL,
  length integer NOT NULL,
  -- Null when the item takes no vector, and empty until it has one.
  embedded_with text,
  PRIMARY KEY (tenant_id, owner_id, id),
  CHECK (num_nonnulls(memory_id, message_id, summary_id) = 1),
  FOREIGN KEY (tenant_id, owner_id, memory_id) REFERENCES memories ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, message_id) REFERENCES messages ON DELETE CASCADE,
  FOREIGN KEY (tenant_id, owner_id, summary_id) REFERENCES summaries ON DELETE CASCADE
);
CREATE UNIQUE INDEX search_items_by_memory ON search_items (tenant_id, owner_id, memory_id) WHERE memory_id IS NOT NULL;
CREATE UNIQUE INDEX search_items_by_message ON search_items (tenant_id, owner_id, message_id) WHERE message_id IS NOT NULL;
CREATE UNIQUE INDEX search_items_by_summary ON search_items (tenant_id, owner_id, summary_id) WHERE summary_id IS NOT NULL;
CREATE INDEX search_items_by_model ON search_items (tenant_id, embedded_with, owner_id, id);

-- The keyword index is two B-tree tables, because a GIN index goes unused under a row-level policy. Only the triggers
-- below write them. A posting is 12 bytes: an item's id (8), how often it holds the term (2), and its length (2).

-- How many items hold each term, so that a query can start from its rarest. Most terms need no other row.
CREATE TABLE term_counts (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  term text COLLATE "C" NOT NULL,
  -- Each source is searched apart, so that many messages can neither crowd out nor slow the search for a memory.
  source text COLLATE "C" NOT NULL,
  holders integer NOT NULL,
  -- The postings that do not yet fill a block, oldest first.
  newest bytea NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, term, source)
) WITH (fillfactor = 80);

-- Older postings, in blocks of 64 less those deleted since.
CREATE TABLE postings (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  term text COLLATE "C" NOT NULL,
  source text COLLATE "C" NOT NULL,
  first_id bigint NOT NULL,
  last_id bigint NOT NULL,
  block bytea NOT NULL,
  PRIMARY KEY (tenant_id, owner_id, term, source, last_id)
);

CREATE TABLE vectors (
  tenant_id uuid NOT NULL,
  owner_id text NOT NULL,
  item_id bigint NOT NULL,
  chunk integer NOT NULL,
  model text NOT NULL,
  embedding halfvec NOT NULL,
  source text NOT NULL,
  -- A bit for each dimension. The index holds them, so a first pass over many vectors need not read this table.
  signs bit varying GENERATED ALWAYS AS (binary_quantize(embedding)) STORED,
  PRIMARY KEY (tenant_id, owner_id, item_id, chunk),
  FOREIGN KEY (tenant_id, owner_id, item_id) REFERENCES search_items ON DELETE CASCADE
);
ALTER TABLE vectors ALTER COLUMN embedding SET STORAGE MAIN;
CREATE INDEX vectors_by_model ON vectors (tenant_id, owner_id, model, source) INCLUDE (item_id, chunk, signs);

CREATE FUNCTION counted_terms(terms text) RETURNS TABLE (term text, frequency integer) LANGUAGE sql IMMUTABLE AS $$
  SELECT split_part(line, ' ', 1), split_part(line, ' ', 2)::integer FROM string_to_table(terms, E'\n') line
$$;

CREATE FUNCTION unpacked(packed bytea) RETURNS TABLE (item_id bigint, posting bytea) LANGUAGE sql IMMUTABLE AS $$
  SELECT ('x' || encode(substr(packed, at, 8), 'hex'))::bit(64)::bigint, substr(packed, at, 12)
  FROM generate_series(1, length(packed), 12) at
$$;

CREATE FUNCTION add_postings() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
  SET jit = off SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off AS $$
DECLARE
  block_bytes constant integer := 64 * 12;
  filled term_counts;
  whole integer;
BEGIN
  FOR filled IN
    WITH added AS (
      INSERT INTO term_counts AS c
      SELECT i.tenant_id, i.owner_id, t.term COLLATE "C", i.source, count(*), string_agg(
        int8send(i.id) || int2send(least(t.frequency, 32767)::int2) || int2send(least(i.length, 32767)::int2), '' ORDER BY i.id)
      FROM changed i, counted_terms(i.terms) t GROUP BY 1, 2, 3, 4
      ON CONFLICT (tenant_id, owner_id, term, source) DO UPDATE
        SET holders = c.holders + excluded.holders, newest = c.newest || excluded.newest
      RETURNING *
    ) SELECT * FROM added WHERE length(newest) >= block_bytes
  LOOP
    whole := length(filled.newest) / block_bytes * block_bytes;
    INSERT INTO postings
    SELECT filled.tenant_id, filled.owner_id, filled.term, filled.source, min(item_id), max(item_id), block
    FROM generate_series(1, whole, block_bytes) at, substr(filled.newest, at, block_bytes) block, unpacked(block) GROUP BY block;
    UPDATE term_counts SET newest = substr(newest, whole + 1)
    WHERE tenant_id = filled.tenant_id AND owner_id = filled.owner_id AND term = filled.term AND source = filled.source;
  END LOOP;
  UPDATE owners o SET item_count = o.item_count + c.items, term_count = o.term_count + c.terms
  FROM (SELECT tenant_id, owner_id, count(*) items, sum(length) terms FROM changed GROUP BY 1, 2) c
  WHERE o.tenant_id = c.tenant_id AND o.owner_id = c.owner_id;
  RETURN NULL;
END $$;

CREATE FUNCTION without_items(packed bytea, item_ids bigint[]) RETURNS bytea LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN (
    SELECT coalesce(string_agg(posting, '' ORDER BY item_id), '') FROM unpacked(packed)
    WHERE item_id NOT IN (SELECT unnest(item_ids)));
END $$;

-- Loops, because a join's plan, made while the tables were small, would read all of the tenant's rows.
-- A term is the user's text, so its rows go with the last item that holds it. An erased owner's go all at once.
CREATE FUNCTION remove_postings() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
  SET jit = off SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
  SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  gone record;
BEGIN
  IF NOT EXISTS (SELECT FROM changed) THEN RETURN NULL; END IF;
  FOR gone IN SELECT DISTINCT tenant_id, owner_id FROM changed LOOP
    CONTINUE WHEN EXISTS (SELECT FROM owners WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id);
    DELETE FROM term_counts WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id;
    DELETE FROM postings WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id;
  END LOOP;
  FOR gone IN
    SELECT i.tenant_id, i.owner_id, t.term COLLATE "C" AS term, i.source COLLATE "C" AS source,
      array_agg(i.id) AS ids, min(i.id) AS first_id, max(i.id) AS last_id
    FROM changed i, counted_terms(i.terms) t
    WHERE EXISTS (SELECT FROM owners WHERE tenant_id = i.tenant_id AND owner_id = i.owner_id OFFSET 0) GROUP BY 1, 2, 3, 4
  LOOP
    DELETE FROM postings WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id
      AND term = gone.term AND source = gone.source AND last_id >= gone.first_id AND first_id <= gone.last_id
      AND without_items(block, gone.ids) = '';
    DELETE FROM term_counts WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id
      AND term = gone.term AND source = gone.source AND holders <= cardinality(gone.ids);
    CONTINUE WHEN FOUND;
    UPDATE term_counts SET holders = holders - cardinality(gone.ids), newest = without_items(newest, gone.ids)
    WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id AND term = gone.term AND source = gone.source;
    UPDATE postings SET block = without_items(block, gone.ids) WHERE tenant_id = gone.tenant_id AND owner_id = gone.owner_id
      AND term = gone.term AND source = gone.source AND last_id >= gone.first_id AND first_id <= gone.last_id;
  END LOOP;
  UPDATE owners o SET item_count = o.item_count - c.items, term_count = o.term_count - c.terms
  FROM (SELECT tenant_id, owner_id, count(*) items, sum(length) terms FROM changed GROUP BY 1, 2) c
  WHERE o.tenant_id = c.tenant_id AND o.owner_id = c.owner_id;
  RETURN NULL;
END $$;

CREATE TRIGGER add_postings AFTER INSERT ON search_items
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION add_postings();
CREATE TRIGGER remove_postings AFTER DELETE ON search_items
  REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION remove_postings();

-- Row-level security. libs/platform/database/scope.ts sets these values for each transaction.
-- Once a transaction has ended they read as '', not null. The subselects make Postgres read each once a query.

DO $$
DECLARE
  tenant constant text := $q$(SELECT nullif(current_setting('kinmem.tenant', true), '')::uuid)$q$;
  owner constant text := $q$(SELECT nullif(current_setting('kinmem.owner', true), ''))$q$;
  everyone constant text := $q$(SELECT current_setting('kinmem.everyone', true) = 'on')$q$;
  team constant text := $q$(SELECT current_setting('kinmem.team', true) = 'on')$q$;
  projects constant text := $q$(SELECT nullif(current_setting('kinmem.projects', true), '')::jsonb)$q$;
  directory constant text := $q$(SELECT current_setting('kinmem.directory', true) = 'on')$q$;
  administered constant text[] := '{api_keys,audit_entries,maintenance_runs,model_usage,request_counts,webhooks}';
  owned constant text[] := '{owners,sessions,messages,summaries,working_notes,given_items,memories,statements,rivalries,'
    'reviews,reminders,webhook_deliveries,tasks,search_items,postings,term_counts,vectors}';
  name text;
BEGIN
  FOREACH name IN ARRAY '{tenants,operator_acts,workers}' || administered || owned LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
  END LOOP;

  EXECUTE format('CREATE POLICY own ON tenants FOR SELECT USING (id = %s)', tenant);
  EXECUTE format('CREATE POLICY administer ON tenants USING (id = %s AND %s)', tenant, everyone);
  EXECUTE format('CREATE POLICY append ON operator_acts FOR INSERT WITH CHECK (tenant_id = %s AND %s)', tenant, everyone);
  FOREACH name IN ARRAY administered LOOP
    EXECUTE format('CREATE POLICY administer ON %I USING (tenant_id = %s AND %s)', name, tenant, everyone);
  END LOOP;
  FOREACH name IN ARRAY owned LOOP
    EXECUTE format('CREATE POLICY own ON %I USING (tenant_id = %s AND (owner_id = %s OR %s))', name, tenant, owner, everyone);
  END LOOP;

  -- Members read the team's approved memories, but not their statements, which say who told what.
  EXECUTE format('CREATE POLICY team ON memories FOR SELECT USING (tenant_id = %s AND owner_id = %L AND %s AND verdict IS NULL)', tenant, E'\tteam', team);
  FOREACH name IN ARRAY '{owners,rivalries,reminders,search_items,postings,term_counts,vectors}'::text[] LOOP
    EXECUTE format('CREATE POLICY team ON %I FOR SELECT USING (tenant_id = %s AND owner_id = %L AND %s)', name, tenant, E'\tteam', team);
  END LOOP;

  FOREACH name IN ARRAY '{sessions,messages,summaries,working_notes,memories,search_items}'::text[] LOOP
    EXECUTE format('CREATE POLICY projects ON %I AS RESTRICTIVE USING (project IS NULL OR %2$s IS NULL OR %2$s ? project)', name, projects);
  END LOOP;

  -- The one path across tenants, for key look-up, the operator's lists and the sweep. It reads no conversation text, and writes only heartbeats.
  FOREACH name IN ARRAY '{tenants,api_keys,operator_acts,tasks}'::text[] LOOP
    EXECUTE format('CREATE POLICY directory ON %I FOR SELECT USING (%s)', name, directory);
  END LOOP;
  EXECUTE format('CREATE POLICY directory ON workers USING (%s)', directory);
END $$;
