import { readFile } from 'node:fs/promises';
import onnxProto from 'onnx-proto';
import type { InferenceSession } from 'onnxruntime-node';
import { Safetensors } from './safetensors.js';
import { openStage, type BeforeStage } from './sessions.js';

const { ModelProto, TensorProto } = onnxProto.onnx;

/** A tagger as a change to a converted model: its own copies of some layers, and a linear head on each token. */
export interface Tuning {
  /** The stages before this one are the model's own. */
  firstStage: number;
  stages: InferenceSession[];
  head: { weight: Float32Array; bias: Float32Array };
}

/** The file holds `LAYER.MATRIX.down` and `.up`, whose product is added to that matrix, and `head.weight` and `.bias`. */
export async function loadTuning(path: string, stagePaths: string[], beforeStage: BeforeStage): Promise<Tuning> {
  const file = await Safetensors.open(path);
  try {
    // The first stage is the embeddings, and each later one is a layer.
    const layers = stagePaths.slice(1).flatMap((_, layer) => (file.has(`${layer}.0.down`) ? [layer] : []));
    const stages: InferenceSession[] = [];
    for (const layer of layers) {
      await beforeStage();
      stages.push(await openStage(await changedLayer(stagePaths[layer + 1]!, layer, file)));
    }
    const head = { weight: await file.read('head.weight'), bias: await file.read('head.bias') };
    return { firstStage: layers[0]! + 1, stages, head };
  } finally {
    await file.close();
  }
}

async function changedLayer(graphPath: string, layer: number, changes: Safetensors): Promise<Uint8Array> {
  const model = ModelProto.decode(await readFile(graphPath));
  const stored = await readFile(`${graphPath}_data`);
  const matrices = model.graph!.initializer!.filter(({ externalData }) => externalData?.length);
  for (const [place, matrix] of matrices.entries()) {
    const field = (name: string) => Number(matrix.externalData!.find(({ key }) => key === name)!.value);
    const bytes = new Uint8Array(stored.subarray(field('offset'), field('offset') + field('length')));
    const [down, up] = [await changes.read(`${layer}.${place}.down`), await changes.read(`${layer}.${place}.up`)];
    addProduct(new Float32Array(bytes.buffer), down, up, changes.shape(`${layer}.${place}.up`));
    Object.assign(matrix, { rawData: bytes, externalData: [], dataLocation: TensorProto.DataLocation.DEFAULT });
  }
  return ModelProto.encode(model).finish();
}

function addProduct(
  matrix: Float32Array,
  down: Float32Array,
  up: Float32Array,
  upShape: { rows: number; columns: number },
) {
  const { rows: rank, columns } = upShape;
  for (let cell = 0; cell < down.length; cell++) {
    const [target, source] = [Math.floor(cell / rank) * columns, (cell % rank) * columns];
    for (let column = 0; column < columns; column++) matrix[target + column]! += down[cell]! * up[source + column]!;
  }
}

export function chancesOf({ head: { weight, bias } }: Tuning, state: Float32Array): number[] {
  const odds = [...bias].map((start, tag) =>
    Math.exp(state.reduce((sum, value, index) => sum + value * weight[tag * state.length + index]!, start)),
  );
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}
