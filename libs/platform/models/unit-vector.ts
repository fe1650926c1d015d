/** Scales a vector to length 1. One with no direction has no cosine, so it is refused. */
export function unitVector(values: Float32Array): Float32Array {
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  if (length === 0 || !Number.isFinite(length)) throw new Error('The embedding model gave a vector with no direction');
  return values.map((value) => value / length);
}

/** For two unit vectors, their cosine. */
export function dot(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * b[at]!, 0);
}
