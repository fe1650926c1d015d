import { open, type FileHandle } from 'node:fs/promises';
import { z } from 'zod';

const MAX_HEADER_BYTES = 16 * 1024 * 1024;

const tensorEntry = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** Reads rows of float32 tensors on demand, so that a file far larger than its useful part is never held whole. */
export class Safetensors {
  private constructor(
    private readonly file: FileHandle,
    private readonly header: Record<string, unknown>,
    private readonly dataStart: number,
  ) {}

  static async open(path: string): Promise<Safetensors> {
    const file = await open(path);
    try {
      const length = Number(Buffer.from(await readBytes(file, 0, 8)).readBigUInt64LE());
      if (length > MAX_HEADER_BYTES) throw new Error(`${path} is not a safetensors file`);
      const header = JSON.parse(Buffer.from(await readBytes(file, 8, length)).toString());
      return new Safetensors(file, header, 8 + length);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  has(name: string): boolean {
    return name in this.header;
  }

  /** A vector counts as one row. */
  shape(name: string): { rows: number; columns: number } {
    const { shape } = this.entry(name);
    return { rows: shape.length > 1 ? shape[0]! : 1, columns: shape.at(-1)! };
  }

  async read(name: string, firstRow = 0, rowCount = Infinity): Promise<Float32Array> {
    const { rows, columns } = this.shape(name);
    const rowBytes = columns * Float32Array.BYTES_PER_ELEMENT;
    const start = this.dataStart + this.entry(name).data_offsets[0] + firstRow * rowBytes;
    return new Float32Array(await readBytes(this.file, start, Math.min(rowCount, rows - firstRow) * rowBytes));
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private entry(name: string): z.infer<typeof tensorEntry> {
    // A checkpoint saved with a task head keeps the encoder under "bert.".
    const entry = tensorEntry.safeParse(this.header[name] ?? this.header[`bert.${name}`]).data;
    if (!entry) throw new Error(`The weights lack the tensor ${name}`);
    if (entry.dtype !== 'F32') throw new Error(`The tensor ${name} is ${entry.dtype}; only F32 can be converted`);
    return entry;
  }
}

async function readBytes(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const { bytesRead } = await file.read(bytes, 0, length, position);
  if (bytesRead < length) throw new Error('The weights file is cut short');
  return bytes.buffer;
}
