import { withScreenTextNote } from '../../../core/handoff/screen-text';
import type { Call } from '../../../workflows/agent/page';
import { inspect, phoneStatus } from '../../../workflows/agent/phone';

interface Resource {
  uri: string;
  name: string;
  description: string;
  read(call: Call): Promise<object>;
}

function latestPicture(kind: 'full' | 'crop'): Resource {
  return {
    uri: `fixthis://screenshot/latest/${kind}.png`,
    name: kind === 'full' ? 'Latest screenshot' : 'Latest crop',
    description: `The path of the current session's newest ${kind === 'full' ? 'screenshot' : 'crop of a target'}.`,
    async read({ project }) {
      const stored = (await project.current())?.session;
      const { screens = [], items = [] } = stored ? project.withPaths(stored) : {};
      const paths =
        kind === 'full'
          ? screens.map((screen) => screen.screenshot?.desktopFullPath)
          : items.map((item) => item.screenshotCrop?.desktopCropPath);
      const path = paths.findLast(Boolean);
      return path
        ? { path, note: 'Open this file to see the picture.' }
        : { available: false, message: 'The current session has no such picture yet.' };
    },
  };
}

export const RESOURCES: Resource[] = [
  {
    uri: 'fixthis://session/current',
    name: 'App status',
    description: "The app's state on the phone, as last asked.",
    async read(call) {
      if (!call.project.latest.status) await phoneStatus(call);
      return call.project.latest.status ?? {};
    },
  },
  {
    uri: 'fixthis://screen/current',
    name: 'Current screen',
    description: 'The screen that was last inspected or captured.',
    read: async (call) => withScreenTextNote(call.project.latest.screen ?? (await inspect(call))),
  },
  latestPicture('full'),
  latestPicture('crop'),
  {
    uri: 'fixthis://source-index',
    name: 'Source index',
    description: 'Whether this project has source in which elements can be found.',
    read: async ({ project }) => ({
      available: (await project.ports.source.files()).length > 0,
      source: 'bridge-status',
    }),
  },
];
