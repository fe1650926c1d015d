import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import type { EmbeddingPurpose, TaggedToken, TaggerName } from '../embedder.js';
import { unitVector } from '../unit-vector.js';
import type { ExitGate } from './exit-gate.js';
import type { InferenceSetup } from './inference-messages.js';
import type { ModelSettings } from './model-settings.js';
import { openStage, runStages, type BeforeStage } from './sessions.js';
import { loadTokenizer, type TextSplitter } from './tokenizer.js';
import { chancesOf, loadTuning, type Tuning } from './tuning.js';

/** Reads one text at a time. Nothing is padded, and no text can affect another's result. */
export class Encoder {
  /** Loaded at first use, since a process that only serves queries never needs them. */
  private readonly tunings = new Map<TaggerName, Tuning>();

  private constructor(
    private readonly tokenizer: TextSplitter,
    private readonly stages: InferenceSession[],
    private readonly setup: InferenceSetup,
    private readonly gate: ExitGate,
  ) {}

  static async load(setup: InferenceSetup, gate: ExitGate): Promise<Encoder> {
    const tokenizer = await loadTokenizer(setup.tokenizerPath, setup.settings.maxTokens);
    const sessions: InferenceSession[] = [];
    for (const stage of setup.stages) sessions.push(await openStage(stage));
    return new Encoder(tokenizer, sessions, setup, gate);
  }

  async encode(text: string, purpose: EmbeddingPurpose, beforeStage?: BeforeStage): Promise<Float32Array> {
    const { prefixes, lowerCase, pooling } = this.setup.settings;
    const ids = this.tokenizer.encode(prefixes[purpose] + (lowerCase ? text.toLowerCase() : text));
    const { states, width } = await runStages(this.stages, ids, this.gate, beforeStage);
    return unitVector(pool(states, width, pooling));
  }

  async tag(name: TaggerName, text: string, beforeStage: BeforeStage): Promise<TaggedToken[]> {
    const load = () =>
      loadTuning(join(this.setup.taggerFolder!, `${name}.safetensors`), this.setup.stages, beforeStage);
    const tuning = this.tunings.get(name) ?? (await this.gate.pass(load));
    this.tunings.set(name, tuning);
    const pieces = this.tokenizer.locate!(text);
    const stages = [...this.stages.slice(0, tuning.firstStage), ...tuning.stages];
    const ids = pieces.map(({ id }) => id);
    const { states, width } = await runStages(stages, ids, this.gate, beforeStage);
    return pieces
      .map(({ end }, index) => ({
        end,
        chances: chancesOf(tuning, states.subarray(index * width, (index + 1) * width)),
      }))
      .slice(1, -1);
  }

  async release(): Promise<void> {
    const tuned = [...this.tunings.values()].flatMap(({ stages }) => stages);
    for (const stage of [...this.stages, ...tuned]) await stage.release();
  }
}

/** The mean is left as a sum, since only its direction is kept. */
function pool(states: Float32Array, width: number, pooling: ModelSettings['pooling']): Float32Array {
  const pooled = states.slice(0, width);
  if (pooling === 'cls') return pooled;
  for (let at = width; at < states.length; at++) {
    const column = at % width;
    pooled[column] = pooling === 'max' ? Math.max(pooled[column]!, states[at]!) : pooled[column]! + states[at]!;
  }
  return pooled;
}
