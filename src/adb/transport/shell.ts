export interface Output {
  stdout: Uint8Array;
  stderr: string;
  exitCode: number;
}

/** Runs one line in the phone's `sh`. Text from anywhere else must go through `escapeArg`. */
export type Shell = (command: string, timeoutMs?: number) => Promise<Output>;

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export async function readText(shell: Shell, command: string): Promise<string> {
  return textOf((await shell(command)).stdout);
}
