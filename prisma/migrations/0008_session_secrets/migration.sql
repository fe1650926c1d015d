-- Keyed hashes of the secrets that were redacted in a live session, and when they are erased. The key is not stored.
ALTER TABLE sessions ADD COLUMN secrets jsonb;
