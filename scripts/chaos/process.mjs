import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/apps/cli/main.js', import.meta.url));

/** One `kinmem` process. It gets only the run's settings, and a working folder with no `.env`. */
export class KinmemProcess {
  /** Null while it is down. */
  url = null;
  #child = null;

  constructor({ name, mode, env, folder, signal, onDeath }) {
    Object.assign(this, { name, mode, env, folder, signal, onDeath });
  }

  start() {
    this.signal.throwIfAborted();
    const child = (this.#child = spawn(process.execPath, [MAIN, this.mode], { cwd: this.folder, env: this.env }));
    const log = (line) => appendFileSync(join(this.folder, `${this.name}.log`), `${line}\n`);
    createInterface(child.stderr).on('line', log);
    return new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        log(line);
        if (line.includes('Kinmem is listening')) resolve((this.url = JSON.parse(line).url));
      });
      child.on('exit', (code, signal) => {
        const death = new Error(`${this.name} ended by itself (${code ?? signal})`);
        reject(death);
        if (child !== this.#child) return;
        this.#child = this.url = null;
        this.onDeath(death);
      });
    });
  }

  /** Returns its exit code. */
  async end(signal) {
    const child = this.#child;
    this.#child = this.url = null;
    if (!child) return null;
    child.kill(signal);
    return (await once(child, 'exit'))[0];
  }

  async killAndRestart() {
    await this.end('SIGKILL');
    await this.start();
  }
}
