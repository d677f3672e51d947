import { flagIn } from './activity-record';

/** Whether `dumpsys input_method` says the keyboard is up. It is the only source before Android 11. */
export function parseInputShown(output: string): boolean {
  return flagIn(output, 'mInputShown') ?? false;
}
