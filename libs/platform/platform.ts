import type { PostgresPoolConfig } from 'bullmq';
import type { Logger } from 'pino';
import { Clock, SECOND } from './clock.js';
import type { Config } from './config.js';
import { type Database, openDatabase, QuietClient, Watchdog } from './database/index.js';
import type { Backups } from './embedded/backups.js';
import { ErasureRecord, recordPath } from './erasures/index.js';
import { createLogger } from './log.js';
import {
  createEmbedder,
  createLanguageModel,
  DEFAULT_EMBEDDING_MODEL,
  type LanguageModel,
  Reader,
} from './models/index.js';
import { Metrics } from './monitoring/metrics.js';
import { type ObservedEmbedder, observeEmbedder, observeLanguageModel } from './monitoring/observed-models.js';
import { Broker, type BrokerConnection } from './queue/index.js';

/** The injection token for `Platform`, for the few services that need a setting or a model itself. */
export const PLATFORM = Symbol('platform');

/** What a process holds open. An API and a worker in one process share it. */
export interface Platform {
  config: Config;
  log: Logger;
  clock: Clock;
  database: Database;
  erasures: ErasureRecord;
  broker: Broker;
  metrics: Metrics;
  embedder: ObservedEmbedder | null;
  reader: Reader;
  languageModel: LanguageModel | null;
  /** Null on a Postgres server, which is backed up from outside. */
  backups: Backups | null;
  close(): Promise<void>;
}

export interface PlatformOptions {
  clock?: Clock;
  log?: Logger;
  /** The embedded database has stopped, and only a new start can bring it back. */
  onFatal: (error: Error) => void;
}

export async function openPlatform(config: Config, options: PlatformOptions): Promise<Platform> {
  const { clock = new Clock(), log = createLogger(config.KINMEM_LOG_LEVEL) } = options;
  const metrics = new Metrics();
  const embedder = openEmbedder(config, log, metrics);
  const reader = new Reader(modelOptions(config, log));
  const opened: ({ close(): Promise<void> } | null)[] = [embedder, reader];
  const close = async () => {
    for (const each of opened.splice(0).reverse()) await each?.close();
  };
  try {
    const server = await openServer(config, log, options.onFatal);
    opened.push(server);
    const connection = { ...server.connection, Client: QuietClient };
    const database = await openDatabase(connection, log);
    const broker = new Broker(brokerConnection(config, connection), log);
    const erasures = new ErasureRecord(recordPath(config), database, clock, log);
    opened.push(database, broker, erasures);
    return {
      config,
      log,
      clock,
      database,
      erasures,
      broker,
      metrics,
      embedder,
      reader,
      languageModel: openLanguageModel(config, metrics),
      backups: server.backups,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openServer(config: Config, log: Logger, onFatal: (error: Error) => void) {
  if (config.DATABASE_URL) {
    const watchdog = new Watchdog(config.DATABASE_URL, log);
    return { connection: watchdog.connection, backups: null, close: () => watchdog.close() };
  }
  const { openEmbeddedDatabase } = await import('./embedded/index.js');
  return openEmbeddedDatabase({ dataDir: config.KINMEM_DATA_DIR, log, onFatal });
}

function brokerConnection({ DATABASE_URL, REDIS_URL }: Config, database: PostgresPoolConfig): BrokerConnection {
  if (!REDIS_URL || !DATABASE_URL) {
    // The sweep queues again whatever a crash loses, so the queue's commits do not wait for the disk.
    return { postgres: { ...database, options: '-c synchronous_commit=off', max: 2, migrate: true } };
  }
  // Named after the database, so that two installations can share one Redis.
  return { redisUrl: REDIS_URL, prefix: `kinmem:${/\/([^/?]*)(\?|$)/.exec(DATABASE_URL)?.[1]}` };
}

function modelOptions(config: Config, log: Logger) {
  const { KINMEM_EMBEDDING_MODEL: model = DEFAULT_EMBEDDING_MODEL, KINMEM_MODEL_CACHE: cacheDir } = config;
  return { model, cacheDir, hubUrl: config.HF_ENDPOINT, log };
}

function openEmbedder(config: Config, log: Logger, metrics: Metrics): ObservedEmbedder | null {
  const { KINMEM_EMBEDDING_MODEL: model, KINMEM_EMBEDDING_URL: url, KINMEM_EMBEDDING_API_KEY: apiKey } = config;
  return model === 'off'
    ? null
    : observeEmbedder(createEmbedder({ ...modelOptions(config, log), url, apiKey }), metrics);
}

function openLanguageModel(config: Config, metrics: Metrics): LanguageModel | null {
  const {
    KINMEM_LLM_PROVIDER: provider,
    KINMEM_LLM_MODEL: model,
    KINMEM_LLM_URL: url,
    KINMEM_LLM_API_KEY: apiKey,
    KINMEM_LLM_THINKING_TOKENS: thinkingTokens,
  } = config;
  if (!provider || !model) return null;
  const timeoutMs = config.KINMEM_LLM_TIMEOUT_SECONDS * SECOND;
  return observeLanguageModel(
    createLanguageModel({ provider, model, url, apiKey, timeoutMs, thinkingTokens }),
    metrics,
  );
}
