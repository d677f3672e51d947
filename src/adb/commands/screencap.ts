import type { Size } from '../../core/screen/geometry';
import { pngSize } from '../../core/picture/header';
import { CommandError } from '../transport/errors';
import { textOf, type Output, type Shell } from '../transport/shell';

export interface Picture extends Size {
  png: Uint8Array;
}

export function parseScreencap({ stdout, stderr }: Output): Picture {
  const size = pngSize(stdout);
  if (size) return { png: stdout, ...size };
  const said = (stderr.trim() || textOf(stdout.subarray(0, 200)).trim()).split('\n').at(-1);
  throw new CommandError(
    `The phone gave no picture${said ? ` (${said.replace(/\.$/, '')})` : ''}. Wake the screen; if the app forbids screenshots, use a build without FLAG_SECURE.`,
  );
}

/** @param displayId the physical display, needed when the phone has several */
export async function screencap(shell: Shell, displayId?: string): Promise<Picture> {
  return parseScreencap(await shell(`screencap -p${displayId ? ` -d ${displayId}` : ''}`, 20_000));
}
