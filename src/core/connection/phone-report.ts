import type { Link } from './status';

/** One command of a check, with nothing private left in it. */
export interface ReportedCall {
  command: string;
  ms: number;
  /** Absent if the phone did not answer. */
  exitCode?: number;
  stdout: string;
  stderr: string;
  /** In place of a picture or a video: its first bytes, which hold only its format and size. */
  header?: number[];
}

export interface ProbeResult {
  name: string;
  /** `skipped`: there was no app in front to ask about. */
  outcome: 'works' | 'fails' | 'skipped';
  ms: number;
  calls: ReportedCall[];
}

/** A result as the page shows it. These words may quote the phone, so no report holds them. */
export interface ShownProbe extends ProbeResult {
  said?: string;
  /** What does not work without it. */
  unavailable: string;
}

/** What "Check this phone" saves. */
export interface PhoneReport {
  format: 'fixthis-web phone report 1';
  version: string;
  browser: string;
  connection: Pick<Link, 'phase' | 'simulated' | 'relayed' | 'relay' | 'locked'>;
  probes: ProbeResult[];
}

export function phoneReport(
  about: Pick<PhoneReport, 'version' | 'browser'>,
  { phase, simulated, relayed, relay, locked }: Link,
  probes: ProbeResult[],
): PhoneReport {
  return {
    format: 'fixthis-web phone report 1',
    ...about,
    connection: { phase, simulated, relayed, relay, locked },
    probes: probes.map(({ name, outcome, ms, calls }) => ({ name, outcome, ms, calls })),
  };
}
