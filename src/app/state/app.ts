import { createContext } from 'svelte';
import { readColours } from '../../pictures/colours';
import { cropPictures, drawPins } from '../../pictures/draw';
import { dismissals } from '../../storage/dismissals';
import { paintBoxes, paintOver } from '../../pictures/paint-over';
import type { CompareWorker } from '../../workers/compare';
import type { DeviceWorker } from '../../workers/device';
import type { FolderWorker } from '../../workers/folder';
import type { SourceWorker } from '../../workers/source';
import type { Ports } from '../../workflows/page/ports';
import { newId } from '../browser/ids';
import { connectWorker } from '../browser/worker';
import { Attaching } from './attaching.svelte';
import { Attention } from './attention.svelte';
import { Backups } from './backups.svelte';
import { Checking } from './checking.svelte';
import { Colours } from './colours.svelte';
import { Drafts } from './drafts.svelte';
import { Evidence } from './evidence';
import { Folder } from './folder.svelte';
import { MockUp } from './mock-up.svelte';
import { Notices } from './notices.svelte';
import { Phone } from './phone.svelte';
import { Pins } from './pins.svelte';
import { Project } from './project.svelte';
import { Questions } from './questions.svelte';
import { Recording } from './recording.svelte';
import { Replaying } from './replaying.svelte';
import { Replies } from './replies.svelte';
import { Router } from './router.svelte';
import { Saving } from './saving.svelte';
import { Sessions } from './sessions.svelte';
import { Sharing } from './sharing.svelte';
import { Typing } from './typing';
import { Verifying } from './verifying.svelte';
import { Zoom } from './zoom.svelte';

/** Builds the page's state, once. It is also the ports of every workflow that a view starts. */
export function createApp() {
  const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
  const clock = { now: Date.now, newId, pause };
  const readAttached = async (file: File) =>
    (await import('../../pictures/read-attached')).readAttached(file);
  const pictures = { cropPictures, drawPins, paintBoxes, paintOver, readAttached, readColours };
  const notices = new Notices();
  const questions = new Questions();
  const router = new Router();
  const saving = new Saving();
  const sharing = new Sharing();
  const sessions = new Sessions({ clock, notices, saving, sharing });
  const drafts = new Drafts({ clock, notices, pictures, saving, sessions });

  // Vite finds a worker only by this exact expression.
  const device = connectWorker<DeviceWorker>(
    () => new Worker(new URL('../../workers/device.ts', import.meta.url), { type: 'module' }),
    notices,
  );
  const matcher = connectWorker<CompareWorker>(
    () => new Worker(new URL('../../workers/compare.ts', import.meta.url), { type: 'module' }),
    notices,
  );
  const source = connectWorker<SourceWorker>(
    () => new Worker(new URL('../../workers/source.ts', import.meta.url), { type: 'module' }),
    notices,
  );
  const folder: Folder = new Folder({
    questions,
    ...{ notices, sessions, sharing },
    connect: (unlinked) =>
      connectWorker<FolderWorker>(
        () => new Worker(new URL('../../workers/folder.ts', import.meta.url), { type: 'module' }),
        notices,
        unlinked,
      ),
    answer: async (...request): Promise<unknown> =>
      (await import('../../workflows/page/agent-requests')).answerAgent(ports, ...request),
  });

  const phone = new Phone({ device, sessions });
  const recording = new Recording({ clock, device, matcher, phone });

  const ports = {
    ...{ clock, device, drafts, folder, matcher, notices, pictures, questions, router, sessions },
    attaching: new Attaching(),
    backups: new Backups({ folder, sharing }),
    dismissals,
    evidence: new Evidence(),
    phone,
    recorder: recording.recorder,
    project: new Project({ device, notices, questions, source }),
    replies: new Replies({ saving, sessions }),
    typing: new Typing({ notices, saving, sessions }),
  } satisfies Ports;

  const replaying = new Replaying(ports);

  return {
    ...{ ...ports, recording, replaying, saving, sharing },
    attempt: notices.attempt,
    attention: new Attention({ sessions, sharing }),
    checking: new Checking(ports),
    colours: new Colours({ drafts }),
    mockUp: new MockUp(),
    pins: new Pins({ clock, drafts }),
    verifying: new Verifying(ports, router, replaying),
    zoom: new Zoom(),
  };
}

export type App = ReturnType<typeof createApp>;

export const [useApp, provideApp] = createContext<App>();
