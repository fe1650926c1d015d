import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../clock.js';
import { type Embedder, type LanguageModel, ModelFailure, type TokenUsage } from '../models/index.js';
import type { Metrics } from './metrics.js';

export interface ObservedEmbedder extends Embedder {
  /** Whether it works just now. An endpoint that has answered once stays `ready`, whatever becomes of it. */
  answers(): Promise<boolean>;
}

const PROBE_LIMIT = 5 * SECOND;
/** Under the second that an orchestrator usually gives a readiness check. A later answer counts for the next check. */
const PROBE_WAIT = SECOND / 2;

const outcomeOf = (error: unknown) => (error instanceof ModelFailure ? error.reason : 'internal');

export function observeLanguageModel(model: LanguageModel, metrics: Metrics): LanguageModel {
  const count = (usage: TokenUsage) => metrics.countTokens('language', usage);
  count({ input: 0, output: 0 });
  return {
    model: model.model,
    async ask(request) {
      const end = metrics.modelCalls.startTimer({ model: 'language' });
      const answered = await model.ask(request).catch((error: unknown) => {
        end({ outcome: outcomeOf(error) });
        if (error instanceof ModelFailure && error.usage) count(error.usage);
        throw error;
      });
      end({ outcome: 'ok' });
      count(answered.usage);
      return answered;
    },
  };
}

/** The result inherits all else from `embedder`, whose state changes as its model loads. */
export function observeEmbedder(embedder: Embedder, metrics: Metrics): ObservedEmbedder {
  let answered = true;
  let probe: Promise<unknown> | undefined;
  const embed: Embedder['embed'] = async (texts, purpose, signal) => {
    const end = metrics.modelCalls.startTimer({ model: 'embedding' });
    const vectors = await embedder.embed(texts, purpose, signal).catch((error: unknown) => {
      end({ outcome: signal?.aborted ? 'abandoned' : outcomeOf(error) });
      answered = false;
      throw error;
    });
    end({ outcome: 'ok' });
    answered = true;
    return vectors;
  };
  // A call may have ended badly long ago, or through its own text or deadline, so only a new one can tell.
  const answers = async () => {
    if (!embedder.ready) return false;
    if (answered) return true;
    probe ??= Promise.allSettled([embed(['kinmem'], 'query', AbortSignal.timeout(PROBE_LIMIT))]).then(
      () => (probe = undefined),
    );
    await Promise.race([probe, sleep(PROBE_WAIT, undefined, { ref: false })]);
    return answered;
  };
  return Object.assign(Object.create(embedder) as Embedder, { embed, answers });
}
