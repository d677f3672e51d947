import type { Desktop } from './desktop';
import type { Reply } from './reply';
import { userIn } from './runtime';
import { LEAKS } from './system-apps';

/** What `cmd package query-activities --brief` prints. */
export function launcherActivities({ launchable, settings }: Desktop): Reply {
  const activities = settings.leakCanary ? [LEAKS.activity, '.MainActivity'] : ['.MainActivity'];
  const lines = launchable
    .flatMap((app) => activities.map((activity) => `${app}/${activity}`))
    .map((component, index) => `  Activity #${index}:\n    priority=0\n    ${component}\n`);
  return { stdout: lines.join('') };
}

/** `am start` and `am force-stop`. */
export async function activityManager(args: string[], desktop: Desktop): Promise<Reply> {
  const option = (name: string): string | undefined =>
    args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
  if (userIn(args) !== desktop.settings.userId) return { stderr: 'Error type 3\n', exitCode: 1 };
  if (args[0] === 'force-stop') {
    desktop.stop(args.at(-1) ?? '');
    return {};
  }
  const link = option('-d');
  const [app = '', activity] = (option('-n') ?? option('-p') ?? '').split('/');
  const intent = `Intent { ${link ? `dat=${link} pkg=${app}` : `cmp=${app}/${activity}`} }`;
  const stdout = `Starting: ${intent}\n`;
  const drawn = desktop.launch(app, { link, activity });
  if (!drawn)
    return { stdout, stderr: `Error: Activity not started, unable to resolve ${intent}\n` };
  if (!args.includes('-W')) return { stdout };
  await drawn;
  return { stdout: `${stdout}Status: ok\nActivity: ${app}/${desktop.activity}\nComplete\n` };
}
