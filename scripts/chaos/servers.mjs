import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';

const SCRIPT = fileURLToPath(new URL('../services.sh', import.meta.url));
const DOWN_FOR_MS = 2000;

/** Postgres and Redis of this run's own, in a new folder. No setting can point it at others. */
export class Servers {
  constructor(folder) {
    this.folder = folder;
  }

  /** Returns the settings that point Kinmem at them. */
  async start() {
    await this.#script('start');
    const settings = await this.#script('env');
    const setting = (name) => [name, new RegExp(`export ${name}='(.*)'`).exec(settings)[1]];
    this.env = Object.fromEntries(['DATABASE_URL', 'REDIS_URL'].map(setting));
    const [, superuser] = setting('KINMEM_TEST_SUPERUSER_URL');
    this.superuserUrl = new URL(new URL(this.env.DATABASE_URL).pathname, superuser).href;
    return this.env;
  }

  async emptyRedis() {
    const client = new Redis(this.env.REDIS_URL);
    await client.flushall().finally(() => client.disconnect());
  }

  async restartRedis() {
    await this.#signal('redis.pid', 'SIGKILL');
    for (const file of ['redis.pid', 'dump.rdb']) await rm(join(this.folder, file), { force: true });
    await sleep(DOWN_FOR_MS);
    await this.#script('start');
  }

  /** SIGQUIT is Postgres's immediate shutdown: it writes nothing more, and starts again by crash recovery. */
  async restartPostgres() {
    await this.#signal('postgres/postmaster.pid', 'SIGQUIT');
    while (existsSync(join(this.folder, 'postgres/postmaster.pid'))) await sleep(100);
    await sleep(DOWN_FOR_MS);
    await this.#script('start');
  }

  stop() {
    return this.#script('stop');
  }

  async #signal(pidFile, signal) {
    process.kill(Number.parseInt(await readFile(join(this.folder, pidFile), 'utf8')), signal);
  }

  /** One at a time, so that a stop cannot be overtaken by a restart that was under way. */
  #script(verb) {
    const env = { ...process.env, KINMEM_SERVICES_DIR: this.folder };
    const run = async () => {
      if (this.stopped) throw new Error('The servers have been stopped');
      this.stopped = verb === 'stop';
      return (await promisify(execFile)(SCRIPT, [verb], { env })).stdout;
    };
    return (this.last = (this.last ?? Promise.resolve()).then(run, run));
  }
}
