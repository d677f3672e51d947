import type { Size } from '../screen/geometry';

/** A PNG of a whole screen. */
export interface Frame extends Size {
  blob: Blob;
}

export function pngFrame({ png, width, height }: Size & { png: Uint8Array }): Frame {
  return { blob: new Blob([png as BlobPart], { type: 'image/png' }), width, height };
}

export function sameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, index) => byte === b[index]);
}
