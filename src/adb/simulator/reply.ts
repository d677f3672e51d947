/** What one simulated command prints. */
export interface Reply {
  stdout?: string | Uint8Array;
  stderr?: string;
  exitCode?: number;
}
