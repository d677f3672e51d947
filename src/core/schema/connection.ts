import * as z from 'zod';
import { list, optional, optionalText } from './fields';

export const DeviceSummary = z.object({
  serial: z.string(),
  state: z.string(),
  label: z.string(),
  selected: z.boolean(),
  /** Reached through the adb server. */
  relayed: optional(z.boolean()),
});
export type DeviceSummary = z.infer<typeof DeviceSummary>;

export const PrimaryAction = z.enum([
  'START',
  'OPEN_APP',
  'RECONNECT',
  'TRY_AGAIN',
  'CHOOSE_DEVICE',
  'CAPTURE',
]);
export type PrimaryAction = z.infer<typeof PrimaryAction>;

export const ConnectionStatus = z.object({
  state: z.enum([
    'WELCOME',
    'READY',
    'OPEN_APP',
    'STARTING',
    'RECONNECT',
    'CHOOSE_DEVICE',
    'CHECK_PHONE',
    'UNSUPPORTED_BUILD',
  ]),
  headline: z.string(),
  message: z.string(),
  primaryAction: optional(PrimaryAction),
  selectedDevice: optional(DeviceSummary),
  devices: list(DeviceSummary),
  packageName: z.string(),
  canCapture: z.boolean(),
  canNavigate: z.boolean(),
  canUseCachedWork: z.boolean(),
  details: optional(
    z.object({ deviceState: optionalText, bridgeState: optionalText, rawError: optionalText }),
  ),
});
export type ConnectionStatus = z.infer<typeof ConnectionStatus>;
