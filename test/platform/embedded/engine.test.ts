import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { type Engine, openEngine } from '#libs/platform/embedded/engine.js';
import { Pooler } from '#libs/platform/embedded/pooler.js';
import { query } from '#libs/platform/embedded/wire.js';
import { scratchFolder } from './scratch-database.js';

const folder = path.join(scratchFolder(), 'postgres');
let engine: Engine;
const die = vi.fn<(cause: unknown) => any>((cause) => {
  throw cause;
});
const afterRollback = vi.fn();

beforeAll(async () => {
  const create = PGlite.create.bind(PGlite);
  vi.spyOn(PGlite, 'create').mockImplementation(async (options: any) => {
    const database = await create(options);
    const rollBack = database.Module._PostgresMainLongJmp;
    database.Module._PostgresMainLongJmp = () => {
      rollBack();
      afterRollback();
    };
    return database;
  });
  engine = await openEngine(folder, die);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});
afterAll(() => engine.close());

function inodesSyncedBy(sql: string): number[] {
  const inodes: number[] = [];
  const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => inodes.push(fs.fstatSync(descriptor).ino));
  engine.execute([query(sql)]);
  spy.mockRestore();
  return inodes;
}
const inodeOf = (...parts: string[]) => fs.statSync(path.join(folder, ...parts)).ino;

it('flushes the write-ahead log to disk at every commit, and the control file at a checkpoint', () => {
  engine.execute([query('CREATE TABLE durable (n int)')]);
  const segments = fs.readdirSync(path.join(folder, 'pg_wal')).map((name) => inodeOf('pg_wal', name));
  for (const n of [1, 2, 3]) {
    expect(inodesSyncedBy(`INSERT INTO durable VALUES (${n})`).some((inode) => segments.includes(inode))).toBe(true);
  }
  expect(inodesSyncedBy('CHECKPOINT')).toContain(inodeOf('global', 'pg_control'));
});

it('rolls back a transaction that sits idle for a minute, and serves the next connection', () => {
  vi.useFakeTimers();
  const replies: string[] = [];
  const drop = vi.fn();
  const pooler = new Pooler(engine.execute, { send: (_id, bytes) => replies.push(bytes.toString()), drop });
  for (const id of [1, 2]) {
    pooler.connect(id);
    pooler.receive(id, Buffer.alloc(9));
  }
  pooler.receive(1, query('BEGIN; CREATE TABLE stuck ()'));
  pooler.receive(2, query(`SELECT coalesce(to_regclass('stuck')::text, 'gone')`));
  vi.advanceTimersByTime(59_000);
  expect(replies.join()).not.toContain('gone');
  vi.advanceTimersByTime(1000);
  expect(drop).toHaveBeenCalledExactlyOnceWith(1, expect.stringContaining('idle'));
  expect(replies.at(-1)).toContain('gone');
});

it('reports a crash during the rollback of a failed query before any other request can run', () => {
  const crash = new Error('out of memory');
  afterRollback.mockImplementationOnce(() => {
    throw crash;
  });
  die.mockImplementation(() => undefined);
  engine.execute([query('SELECT 1 / 0')]);
  expect(die).toHaveBeenCalledWith(crash);
});
