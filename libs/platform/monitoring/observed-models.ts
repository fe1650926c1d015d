import { type Embedder, type LanguageModel, ModelFailure, type TokenUsage } from '../models/index.js';
import type { Metrics } from './metrics.js';

export interface ObservedEmbedder extends Embedder {
  /** Its last call failed. An endpoint that has answered once stays `ready`, whatever becomes of it. */
  readonly failing: boolean;
}

const outcomeOf = (error: unknown) => (error instanceof ModelFailure ? error.reason : 'internal');

export function observeLanguageModel(model: LanguageModel, metrics: Metrics): LanguageModel {
  const count = ({ input, output }: TokenUsage) => {
    metrics.modelTokens.inc({ direction: 'input' }, Math.max(0, input));
    metrics.modelTokens.inc({ direction: 'output' }, Math.max(0, output));
  };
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

export function observeEmbedder(embedder: Embedder, metrics: Metrics): ObservedEmbedder {
  let failing = false;
  return {
    model: embedder.model,
    get ready() {
      return embedder.ready;
    },
    get unreachable() {
      return embedder.unreachable;
    },
    get failing() {
      return failing;
    },
    whenReady: () => embedder.whenReady(),
    close: () => embedder.close(),
    async embed(texts, purpose, signal) {
      const end = metrics.modelCalls.startTimer({ model: 'embedding' });
      const vectors = await embedder.embed(texts, purpose, signal).catch((error: unknown) => {
        end({ outcome: signal?.aborted ? 'abandoned' : outcomeOf(error) });
        failing ||= !signal?.aborted;
        throw error;
      });
      end({ outcome: 'ok' });
      failing = false;
      return vectors;
    },
  };
}
