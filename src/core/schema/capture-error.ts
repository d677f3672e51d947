/** The codes we write. Any string is read. */
export type ErrorCode =
  | 'NO_NODE_AT_TAP'
  | 'NO_ACTIVITY'
  | 'ROOT_DISCOVERY_FAILED'
  | 'SEMANTICS_UNMERGED_INSPECTION_FAILED'
  | 'SCREEN_CHANGED_DURING_CAPTURE'
  | 'SECURE_WINDOW';

/** Apart from the schemas, so that the device worker starts without zod. */
export function captureError(
  code: ErrorCode,
  message: string,
): { code: string; message: string; details: Record<string, string> } {
  return { code, message, details: {} };
}
