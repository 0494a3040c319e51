/** A vector as it is stored: a signed byte a dimension. Its length is dropped, as only direction counts. */
export function packVector(floats: ArrayLike<number>): Uint8Array {
  let largest = 0;
  for (let at = 0; at < floats.length; at++) largest = Math.max(largest, Math.abs(floats[at] ?? 0));
  const packed = new Int8Array(floats.length);
  if (largest > 0)
    for (let at = 0; at < floats.length; at++) packed[at] = Math.round((127 * (floats[at] ?? 0)) / largest);
  return new Uint8Array(packed.buffer);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}
