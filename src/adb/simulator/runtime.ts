import type { Desktop } from './desktop';
import { PLANT_SHOP } from './plant-shop';
import type { Reply } from './reply';
import type { Settings } from './settings';

const FIRST_INSTALL_SECONDS = 1_700_000_000;
const CRASHED_PID = 4000;

function logLines(pid: number, lines: string[]): string {
  const time = (Date.now() / 1000 - 1).toFixed(3);
  return lines.map((line) => `         ${time} ${pid} ${pid} ${line}\n`).join('');
}

function logcat(args: string[], app: string, { pid, log, logcatFault }: Settings): Reply {
  if (logcatFault && args.some((arg) => arg === '-T' || arg.startsWith('--pid'))) {
    return { stderr: 'logcat: Unrecognized Option\n', exitCode: 1 };
  }
  if (args.includes('crash')) {
    const crash = [
      'FATAL EXCEPTION: main',
      `Process: ${app}, PID: ${CRASHED_PID}`,
      'java.lang.IllegalStateException: The cart has no price',
      `\tat ${app}.CartKt.total(Cart.kt:12)`,
    ].map((line) => `E AndroidRuntime: ${line}`);
    return { stdout: pid ? '' : logLines(CRASHED_PID, crash) };
  }
  const others = args.includes(`--pid=${pid}`) ? '' : logLines(900, ['E Radio   : No signal']);
  const own = logLines(pid, ['I Fernway : Loaded 8 plants', ...log]);
  return { stdout: `--------- beginning of main\n${others}${own}` };
}

function processDump(topic: string, app: string, pid: number): string {
  if (!pid) return `No process found for: ${app}\n`;
  return topic === 'meminfo'
    ? `** MEMINFO in pid ${pid} [${app}] **\n App Summary\n   Java Heap:    14200\n Native Heap:    20480\n    Graphics:     9100\n   TOTAL PSS:    81920   TOTAL RSS:   160000\n`
    : `** Graphics info for pid ${pid} [${app}] **\nTotal frames rendered: 240\nJanky frames: 12 (5.00%)\n50th percentile: 8ms\n90th percentile: 15ms\n95th percentile: 21ms\n99th percentile: 48ms\n`;
}

/** What `ps -o etime= -p` prints. */
function elapsed(desktop: Desktop, pid: number): Reply {
  const found = desktop.launchable.map((app) => desktop.processOf(app)).find((p) => p?.pid === pid);
  if (!found) return { exitCode: 1 };
  const time = new Date(Date.now() - found.startedAt).toISOString().slice(11, 19);
  return { stdout: `${time.replace(/^00:/, '').padStart(11)}\n` };
}

export function userIn(args: string[]): number {
  return args.includes('--user') ? Number(args[args.indexOf('--user') + 1]) : 0;
}

/** The commands that tell how an app is running. Nothing for any other command. */
export function runtimeReply(
  [name, ...args]: string[],
  desktop: Desktop,
  settings: Settings,
): Reply | undefined {
  const { front, launchable } = desktop;
  const { build } = settings;
  const [topic = '', app = topic] = args
    .join(' ')
    .replace(/ --user \d+/, '')
    .split(' ');
  const installed = launchable.includes(app);
  const pid = (app === PLANT_SHOP ? settings.pid : desktop.processOf(app)?.pid) ?? 0;
  const absent = { exitCode: 1 };
  switch (name) {
    case 'date':
      return { stdout: `${Math.floor(Date.now() / 1000)} +0000\n` };
    case 'pidof':
      return installed && pid ? { stdout: `${pid}\n` } : absent;
    case 'ps':
      return elapsed(desktop, Number(args.at(-1)));
    case 'pm':
      return installed && userIn(args) === settings.userId
        ? { stdout: `package:/data/app/${app}-${build}/base.apk\n` }
        : absent;
    case 'stat':
      return { stdout: `${FIRST_INSTALL_SECONDS + build}\n` };
    case 'logcat':
      return logcat(args, front, settings);
    case 'dumpsys':
      return /^(mem|gfx)info$/.test(topic) ? { stdout: processDump(topic, app, pid) } : undefined;
    default:
      return undefined;
  }
}
