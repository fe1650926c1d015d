-- What has been erased or revoked, as ids only. A copy outside the database lets a restore erase it again, and a row
-- here means that this database has been through that erasure. It has no foreign key, so that it outlives its tenant.
CREATE TABLE erasures (
  tenant_id uuid NOT NULL,
  id uuid NOT NULL,
  at timestamptz(3) NOT NULL,
  -- A hash of the tenant's and the owner's ids, or null for what belongs to the tenant as a whole.
  owner_hash text,
  kind text NOT NULL,
  details jsonb NOT NULL,
  PRIMARY KEY (tenant_id, id)
);
CREATE INDEX erasures_by_time ON erasures (at);
CREATE INDEX erasures_of_users ON erasures (tenant_id, owner_hash) WHERE kind = 'user';
DROP INDEX audit_entries_of_erasure;

-- The audit logs know some earlier erasures. Their ids are kept, so that a backup which is migrated later agrees on them.
ALTER TABLE audit_entries NO FORCE ROW LEVEL SECURITY;
ALTER TABLE operator_acts NO FORCE ROW LEVEL SECURITY;
INSERT INTO erasures
SELECT tenant_id, id, at, encode(sha256(convert_to(tenant_id::text || user_id, 'UTF8')), 'hex'), 'user', jsonb_build_object('through', at)
FROM audit_entries WHERE action = 'user.erase'
UNION ALL
SELECT tenant_id, id, at, NULL, split_part(action, '.', 1), jsonb_build_object('id', target)
FROM audit_entries WHERE action IN ('key.revoke', 'webhook.delete')
UNION ALL
SELECT tenant_id, id, at, NULL, 'tenant', '{}' FROM operator_acts WHERE action = 'tenant.delete';
ALTER TABLE audit_entries FORCE ROW LEVEL SECURITY;
ALTER TABLE operator_acts FORCE ROW LEVEL SECURITY;

ALTER TABLE erasures ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY append ON erasures FOR INSERT
  WITH CHECK (tenant_id = (SELECT nullif(current_setting('kinmem.tenant', true), '')::uuid));
CREATE POLICY directory ON erasures FOR SELECT USING ((SELECT current_setting('kinmem.directory', true) = 'on'));
