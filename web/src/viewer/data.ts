// What src/report/view_3d.cpp writes. The unit sphere is around what matters.

export type Triple = [number, number, number];

/** Base 64 of 16-bit numbers. A cloud has no corners. */
export interface PackedShape {
  points: string;
  corners: string;
}

export interface Mark {
  label: string;
  place: Triple;
  size: number;
  side: Triple | null;
}

/** The scan's signed distances: a byte for each point, from -127 to 127 over the range. */
export interface Scale {
  levels: string;
  tolerance: number;
  range: number;
  unit: string;
}

export interface ViewData {
  isScene: boolean;
  scan: PackedShape;
  highlights: PackedShape;
  models: PackedShape[];
  marks: Mark[];
  scale?: Scale;
}

/** The level of a point that is not of the part. */
export const FOREIGN = -128;

export function bytesOf(base64: string): ArrayBuffer {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
}

export function pointsOf(shape: PackedShape): Float32Array {
  const reach = 2;
  return Float32Array.from(new Int16Array(bytesOf(shape.points)), (x) => (x * reach) / 32767);
}
