import { stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import { summaryText } from '#libs/memory/index.js';
import type { ExportedRecord } from '#libs/pipeline/transfer/index.js';
import { TEAM } from '#libs/platform/database/index.js';

const COLUMNS = [
  'user_id',
  'visibility',
  'project',
  'type',
  'status',
  'content',
  'confidence',
  'seen_count',
  'first_seen_at',
  'last_seen_at',
  'event_at',
  'timezone',
  'id',
  'recurrence',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** A row for each memory and summary. The byte order mark is what makes Excel read it as UTF-8. */
export async function* toCsv(records: AsyncIterable<ExportedRecord>, tenantZone: string): AsyncGenerator<string> {
  yield `\ufeff${csvLine([...COLUMNS])}`;
  let userZone = tenantZone;
  for await (const record of records) {
    if (record.record === 'user') userZone = record.timezone ?? tenantZone;
    const row = rowOf(record, userZone);
    if (row) yield csvLine(COLUMNS.map((column) => String(row[column] ?? '')));
  }
}

function rowOf(record: ExportedRecord, userZone: string): Row | null {
  if (record.record !== 'memory' && record.record !== 'summary') return null;
  const timezone = record.record === 'memory' ? record.timezone : userZone;
  const local = (time: Date | null, format = 'yyyy-MM-dd HH:mm') =>
    time && DateTime.fromJSDate(time, { zone: timezone }).toFormat(format);
  const owner = record.ownerId === TEAM ? { visibility: 'team' } : { visibility: 'private', user_id: record.ownerId };
  const shared = { ...owner, project: record.project, timezone, id: record.id };
  if (record.record === 'summary') {
    const content = summaryText(record).replaceAll('\n', ' / ');
    return { ...shared, type: 'summary', status: record.taskStatus, content, last_seen_at: local(record.saidAt) };
  }
  return {
    ...shared,
    type: record.type,
    status: record.status,
    content: record.content,
    confidence: record.confidence,
    seen_count: record.seenCount,
    first_seen_at: local(record.firstSeenAt),
    last_seen_at: local(record.lastSeenAt),
    event_at: local(record.eventAt, record.allDay ? 'yyyy-MM-dd' : undefined),
    recurrence: record.recurrence,
  };
}

/** Where a spreadsheet splits on semicolons, the text after one starts a cell, and so does the text after a line break. */
function csvLine(cells: string[]): string {
  const flat = cells.map((cell) =>
    cell
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/;(?=[ "]*[=+@＝＋＠－-])/g, ";'"),
  );
  return stringify([flat], { record_delimiter: 'windows', quoted: true, escape_formulas: true });
}
