import { z } from 'zod';
import { badLine, type ExportedRecord, type Line } from '#libs/pipeline/transfer/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { excessOf } from '../http/json-body.js';
import { invalidInput } from '../http/problems.js';
import { recordSchema, showRecord } from './records.wire.js';

export const JSON_LINES = 'application/x-ndjson';

const FORMAT_VERSION = 2;
/** Room for the longest message, which redaction can make longer than the body that brought it. */
const LINE_MIB = 16;
const UPLOAD_GIB = 32;
const NEWLINE = 0x0a;

const headerSchema = z.object({ record: z.literal('header'), format: z.literal('kinmem'), version: z.int().min(1) });

/** The closing line is written only once all else has been, so an export that failed or was cut has none. */
export async function* toJsonLines(records: AsyncIterable<ExportedRecord>, now: Date): AsyncGenerator<string> {
  const line = (value: object) => `${JSON.stringify(value)}\n`;
  yield line({ record: 'header', format: 'kinmem', version: FORMAT_VERSION, exported_at: now });
  for await (const record of records) yield line(showRecord(record));
  yield line({ record: 'end' });
}

export function requireUploadSize(bytes: number): void {
  if (bytes > UPLOAD_GIB * 2 ** 30)
    throw new KinmemError('too_large', `body: an import may have ${UPLOAD_GIB} GiB; export a larger tenant by user`);
}

/** Reads one export, or several that follow each other. */
export async function* fromJsonLines(body: AsyncIterable<Buffer>): AsyncGenerator<Line> {
  let state: 'empty' | 'open' | 'closed' = 'empty';
  let last = 0;
  for await (const { number, bytes } of splitLines(body)) {
    const json = parseLine(bytes, number);
    if (json === undefined) continue;
    last = number;
    if (state !== 'open') {
      requireHeader(json, number);
      state = 'open';
    } else if ((json as { record?: unknown } | null)?.record === 'end') {
      state = 'closed';
    } else {
      const { data, error } = recordSchema.safeParse(json);
      if (error) throw badLine({ number }, invalidInput(error.issues, 'record').message);
      yield { number, bytes: bytes.length, value: data };
    }
  }
  if (state === 'empty') throw new KinmemError('invalid_request', 'body: is empty; send a Kinmem export');
  if (state === 'open') throw badLine({ number: last }, 'the export is cut short: no {"record":"end"} follows');
}

function requireHeader(json: unknown, number: number): void {
  const version = headerSchema.safeParse(json).data?.version;
  if (!version) throw badLine({ number }, 'record: must be the `header` that a Kinmem export starts with');
  if (version <= FORMAT_VERSION) return;
  throw badLine({ number }, `version: ${version} is from a newer Kinmem; this one reads up to ${FORMAT_VERSION}`);
}

/** Undefined for a blank line. The parser's own message is not passed on, since it quotes the text. */
function parseLine(bytes: Buffer, number: number): unknown {
  const excess = excessOf(bytes);
  if (excess) throw badLine({ number }, excess);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return text.trim() ? JSON.parse(text) : undefined;
  } catch (error) {
    throw badLine({ number }, error instanceof SyntaxError ? 'is not one whole JSON value' : 'is not UTF-8');
  }
}

/** Node's readline has no limit on a line, and also breaks one at U+2028, which JSON leaves unescaped. */
async function* splitLines(body: AsyncIterable<Buffer>): AsyncGenerator<{ number: number; bytes: Buffer }> {
  const parts: Buffer[] = [];
  let [number, size, total] = [1, 0, 0];
  for await (const chunk of body) {
    requireUploadSize((total += chunk.length));
    for (let start = 0; start < chunk.length;) {
      const found = chunk.indexOf(NEWLINE, start);
      const end = found < 0 ? chunk.length : found;
      size += end - start;
      if (size > LINE_MIB * 1024 * 1024) throw new KinmemError('too_large', `line ${number}: may have ${LINE_MIB} MiB`);
      parts.push(chunk.subarray(start, end));
      start = end + 1;
      if (found < 0) break;
      yield { number: number++, bytes: Buffer.concat(parts.splice(0)) };
      size = 0;
    }
  }
  yield { number, bytes: Buffer.concat(parts) };
}
