#!/bin/sh
# Backs up and restores Kinmem's database on a Postgres server. Run it as a superuser, since row-level security stops
# Kinmem's own login from reading whole tables. PGHOST, PGPORT, PGUSER, PGPASSWORD and PGDATABASE say where to connect.
set -eu
umask 077

KEPT=7
RECORD=kinmem-erasures.jsonl
export PGDATABASE="${PGDATABASE:-kinmem}"

fail() {
  echo "backup.sh: $*" >&2
  exit 1
}

sql() {
  psql --no-psqlrc --quiet --tuples-only --no-align --set ON_ERROR_STOP=1 "$@"
}

enter_folder() {
  mkdir -p "${KINMEM_BACKUP_DIR:?Set KINMEM_BACKUP_DIR to the folder for backups}"
  cd "$KINMEM_BACKUP_DIR"
}

# Adds to the folder's record of erasures. It never takes a line away, since the database may be a restored one.
copy_erasures() {
  table=$(sql --command "SELECT to_regclass('public.erasures')")
  [ -n "$table" ] || return 0
  draft=$(mktemp unfinished.XXXXXX)
  trap 'rm -f "$draft" "$draft.new"' EXIT
  PGTZ=UTC sql --output "$draft" --command "SET row_security = off" --command "
    SELECT json_build_object('id', id, 'tenantId', tenant_id, 'at', at, 'ownerHash', owner_hash, 'kind', kind, 'details', details)
    FROM erasures"
  touch "$RECORD"
  LC_ALL=C sort -u -o "$draft" "$draft"
  LC_ALL=C sort -u "$RECORD" | LC_ALL=C comm -13 - "$draft" >"$draft.new"
  if [ -s "$draft.new" ]; then
    # The first line break ends any line that a crash cut short.
    { echo && cat "$draft.new"; } >>"$RECORD"
    sync "$RECORD"
  fi
  rm "$draft" "$draft.new"
}

once() {
  enter_folder
  copy_erasures
  today=kinmem-$(date -u +%Y-%m-%d).dump
  [ ! -e "$today" ] || return 0
  trap 'rm -f unfinished' EXIT
  pg_dump --format custom --exclude-schema restored --file unfinished
  mv unfinished "$today"
  ls -r kinmem-????-??-??.dump | grep -vx "$today" | tail -n "+$KEPT" | xargs rm -f
  echo "Wrote $KINMEM_BACKUP_DIR/$today"
}

daily() {
  while :; do
    # A shell of its own, because `set -e` has no effect in a function that `||` follows.
    sh "$0" once || echo 'backup.sh: the backup failed, and will be tried again' >&2
    for _ in $(seq 60); do
      sleep 10
      count=$(sql --command 'SELECT count(*) FROM erasures' 2>/dev/null) || continue
      [ "$count" != "${copied:-}" ] || continue
      if sh "$0" erasures; then copied=$count; fi
    done
  done
}

# Leaves the record where Kinmem looks before it serves. This comes first, so that no crash leaves the tables without it.
hand_over() {
  # awk ends each file's last line. With no file there is one empty row, which still tells Kinmem of the restore.
  lines=$(awk 1 /dev/null "$@")
  printf '%s\n' "$lines" | sql --single-transaction --command "
    SET LOCAL client_min_messages = warning;
    DROP SCHEMA IF EXISTS restored CASCADE;
    CREATE SCHEMA restored;
    CREATE TABLE restored.erasures (line text);
    GRANT USAGE ON SCHEMA restored TO PUBLIC;
    GRANT SELECT, DELETE ON restored.erasures TO PUBLIC" --command 'COPY restored.erasures FROM STDIN'
}

restore() {
  dump=$1 without=${2:-}
  tables=$(sql --command "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")
  [ "$tables" = 0 ] || fail "the database $PGDATABASE has tables. Restore into an empty one."
  # A Kinmem that is already running would serve the old data without having repeated the erasures.
  others=$(sql --command "SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND application_name <> 'psql'")
  [ "$others" = 0 ] || fail "something is connected to $PGDATABASE. Stop every Kinmem process first."

  set --
  for folder in "$(dirname "$dump")" ${KINMEM_BACKUP_DIR:+"$KINMEM_BACKUP_DIR"}; do
    for record in "$folder"/kinmem-erasures*.jsonl; do [ ! -e "$record" ] || set -- "$@" "$record"; done
  done
  # A backup that is older than the record may never have had one.
  if [ $# = 0 ] && [ -z "$without" ] && pg_restore --list "$dump" | grep -q 'TABLE public erasures '; then
    fail "there is no $RECORD beside $dump, so what was erased or revoked since would come back." \
      'Copy the newest one there. If it is lost, add --without-erasures.'
  fi

  hand_over "$@"
  if ! pg_restore --single-transaction --dbname "$PGDATABASE" "$dump"; then
    sql --command 'DROP TABLE restored.erasures; DROP SCHEMA restored'
    fail "$dump was not restored, and nothing has changed."
  fi
  sql --command ANALYZE
  echo "Restored $PGDATABASE."
  if [ $# = 0 ]; then
    echo 'No record of erasures was found. Erase and revoke again whatever was since the backup was made.'
  else
    echo 'Kinmem repeats the recorded erasures and revocations when it starts.'
  fi
}

case "${1:-}:$#:${3:-}" in
once:1:) once ;;
erasures:1:)
  enter_folder
  copy_erasures
  ;;
daily:1:) daily ;;
restore:2: | restore:3:--without-erasures) restore "$2" "${3:-}" ;;
*) fail 'usage: backup.sh once | erasures | daily | restore FILE [--without-erasures]' ;;
esac
