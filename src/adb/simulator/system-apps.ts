import type { Page, SimulatedApp } from './app';
import { artwork, ICONS, label, MUTED } from './kit';
import { SCREEN, type Widget } from './widget';

export const SYSTEM_UI = 'com.android.systemui';

export const CLOCK: SimulatedApp = {
  packageName: 'com.example.clock',
  name: 'Clock',
  icon: ICONS.clock,
  start: () => ({
    first: {
      name: 'clock',
      widgets: () => [
        label('9:30', 110, 300, 64),
        label('No alarms set', 124, 400, 16, { color: MUTED }),
      ],
    },
  }),
};

/** What LeakCanary adds to a debug build, as a second launcher activity. */
export const LEAKS = {
  name: 'leaks',
  activity: 'leakcanary.internal.activity.LeakLauncherActivity',
  widgets: () => [label('0 Distinct Leaks', 16, 48, 20)],
} satisfies Page;

export function homeApp(apps: () => SimulatedApp[], launch: (app: string) => void): SimulatedApp {
  const iconOf = ({ name, icon = ICONS.bag, packageName }: SimulatedApp, at: number): Widget => {
    const x = 24 + (at % 4) * 88;
    const y = 120 + Math.floor(at / 4) * 112;
    return {
      box: [x, y, 72, 96],
      onTap: () => launch(packageName),
      children: [
        artwork(icon, name, [x + 4, y, 64, 64], '#dcebd9'),
        label(name, x + 12, y + 72, 13),
      ],
    };
  };
  return {
    packageName: 'com.example.home',
    name: 'Home',
    start: () => ({ first: { name: 'home', widgets: () => apps().map(iconOf) } }),
  };
}

export const LOCK_SCREEN: Widget = {
  box: SCREEN,
  fill: '#14201a',
  children: [
    label('9:30', 110, 140, 64, { color: '#fff' }),
    {
      box: [16, 280, 328, 72],
      fill: '#fff',
      radius: 18,
      onTap: () => {},
      children: [
        label('Messages', 32, 292, 13, { color: MUTED }),
        label('Your sign-in code is 482913', 32, 316, 15),
      ],
    },
    label('Swipe up to unlock', 110, 720, 14, { color: '#fff' }),
  ],
};
