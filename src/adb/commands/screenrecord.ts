import type { Size } from '../../core/screen/geometry';
import type { Ending } from '../transport/services';

export interface Recording {
  /** The physical display, needed when the phone has several. */
  displayId?: string;
  /** The display's own size if absent. */
  size?: Size;
  seconds?: number;
}

/** Writes bare H.264 to stdout, until the phone's own time limit of three minutes. */
export function screenrecordLine({ displayId, size, seconds }: Recording): string {
  const display = displayId ? ` --display-id ${displayId}` : '';
  // Many encoders take only whole macroblocks.
  const whole = (side: number): number => Math.max(16, Math.round(side / 16) * 16);
  const sized = size ? ` --size ${whole(size.width)}x${whole(size.height)}` : '';
  return `screenrecord --output-format=h264 --bit-rate 8000000${display}${sized}${seconds ? ` --time-limit ${seconds}` : ''} -`;
}

/** Why a recording ended without a frame. */
export function parseScreenrecordFailure({ stderr, exitCode }: Ending): string {
  if (exitCode === 127) return 'This phone has no screenrecord.';
  const said = stderr.trim().split('\n').at(-1)?.slice(0, 120).replace(/\.$/, '');
  return `The phone gave no video${said ? ` (${said})` : ''}.`;
}
