/** What one simulated command prints. */
export interface Reply {
  stdout?: string | Uint8Array;
  stderr?: string;
  exitCode?: number;
  /** It reaches the computer only through a PTY, because the program buffers a pipe. */
  unflushed?: boolean;
}
