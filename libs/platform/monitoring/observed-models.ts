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

/** The result inherits all else from `embedder`, whose state changes as its model loads. */
export function observeEmbedder(embedder: Embedder, metrics: Metrics): ObservedEmbedder {
  const embed: Embedder['embed'] = async (texts, purpose, signal) => {
    const end = metrics.modelCalls.startTimer({ model: 'embedding' });
    const vectors = await embedder.embed(texts, purpose, signal).catch((error: unknown) => {
      end({ outcome: signal?.aborted ? 'abandoned' : outcomeOf(error) });
      observed.failing ||= !signal?.aborted;
      throw error;
    });
    end({ outcome: 'ok' });
    observed.failing = false;
    return vectors;
  };
  const observed = Object.assign(Object.create(embedder) as Embedder, { embed, failing: false });
  return observed;
}
