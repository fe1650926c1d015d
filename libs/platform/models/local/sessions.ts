import { availableParallelism } from 'node:os';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { ExitGate } from './exit-gate.js';

const OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: Math.min(availableParallelism(), 4),
  // Every stage would keep an arena of its own, and a plan for each length of text.
  enableCpuMemArena: false,
  enableMemPattern: false,
  // Idle threads sleep, since the database needs the same cores.
  extra: { session: { intra_op: { allow_spinning: '0' } } },
  logSeverityLevel: 3,
};

/** Can hold the work back, or throw to abandon it. */
export type BeforeStage = () => Promise<void>;

export const openStage = (graph: string) => InferenceSession.create(graph, OPTIONS);

/** Passes one text's tokens through the stages in order, and gives a row of states for each token. */
export async function runStages(
  stages: InferenceSession[],
  { ids, segments = ids.map(() => 0) }: { ids: number[]; segments?: number[] },
  gate: ExitGate,
  beforeStage?: BeforeStage,
): Promise<{ states: Float32Array; width: number }> {
  const row = (values: number[]) => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
  const tokenInputs: Record<string, Tensor> = {
    input_ids: row(ids),
    attention_mask: row(ids.map(() => 1)),
    token_type_ids: row(segments),
  };
  let states!: Tensor;
  for (const stage of stages) {
    await beforeStage?.();
    const inputs = Object.fromEntries(stage.inputNames.map((name) => [name, tokenInputs[name] ?? states]));
    const output = stage.outputNames[0]!;
    states = (await gate.pass(() => stage.run(inputs, [output])))[output]!;
  }
  return { states: states.data as Float32Array, width: states.dims.at(-1)! };
}
