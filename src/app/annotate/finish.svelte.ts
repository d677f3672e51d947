import { tick } from 'svelte';
import { saveChanges } from '../../core/draft/save';
import { compareFingerprints, writtenPins } from '../../core/draft/workspace';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { FingerprintCheck } from '../../core/schema/screen';
import { counted } from '../../core/text';
import { capturing } from '../capture/freeze.svelte';
import { recapture } from '../capture/recapture';
import { phone } from '../connect/phone.svelte';
import { collectForDraft } from '../evidence/collect';
import { newId } from '../frame/ids';
import { attempt } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { route } from '../frame/route.svelte';
import { attachSources } from '../project/attach';
import { sessions } from '../sessions/sessions.svelte';
import { draftArtifacts } from './artifacts';
import { drafts } from './drafts.svelte';

export const finishing = $state({ busy: false });

function setLifecycle(lifecycle: DraftWorkspace['lifecycle']): void {
  drafts.update((draft) => ({ ...draft, lifecycle }));
}

async function mayDropBlankPins(draft: DraftWorkspace): Promise<boolean> {
  const blank = draft.items.length - writtenPins(draft).length;
  if (blank === 0) return true;
  return asking.confirm(
    `${counted(blank, 'pin')} ${blank === 1 ? 'has' : 'have'} no text`,
    'Only a pin with a comment is saved. Write one, or go on without it.',
    blank === 1 ? 'Discard pin' : 'Discard pins',
    'Keep editing',
  );
}

/** Nothing if the reviewer chose not to save. A screen is checked once, before its first save. */
async function checkFingerprint(draft: DraftWorkspace): Promise<FingerprintCheck | undefined> {
  const saved = sessions.current?.screens.some(
    ({ screenId }) => screenId === draft.screen.screenId,
  );
  const { deviceSerial } = draft.context;
  const samePhone = phone.connected && phone.status.selectedDevice?.serial === deviceSerial;
  const current =
    !saved && samePhone ? await phone.worker.fingerprint().catch(() => undefined) : undefined;
  const result = compareFingerprints(draft, current);
  if (typeof result === 'string') return result;

  setLifecycle('conflict');
  const answer = await asking.ask({
    title: 'The phone has left this screen',
    message:
      'Its activity, rotation or keyboard is not as it was when you froze it. Capture what it shows now and keep your comments, or save the frozen screen as it is.',
    choices: [
      { label: 'Force-save', answer: 'force' },
      { label: 'Re-capture', answer: 'recapture', kind: 'primary' },
    ],
  });
  setLifecycle('editing');
  if (answer === 'recapture') await recapture(draft);
  return answer === 'force' ? 'forced' : undefined;
}

function commit(
  draft: DraftWorkspace,
  fingerprintCheck: FingerprintCheck,
  closes: boolean,
): Promise<void> {
  return sessions.change(async (session) => {
    const changes = saveChanges(session, draft, { now: Date.now(), newId, fingerprintCheck });
    return {
      changes,
      artifacts: await draftArtifacts(session, draft, changes),
      closes: closes ? draft : undefined,
    };
  });
}

async function moveOn(): Promise<void> {
  await drafts.next();
  if (!drafts.open && !phone.connected && sessions.current?.screens.length) route.page = 'overview';
  if (drafts.open) return;
  await tick();
  document.querySelector<HTMLElement>('main .primary, main button[aria-pressed]')?.focus();
}

/**
 * Saves the open draft's screen and written pins. Returns false if the reviewer backed out.
 * @param closes also ends the draft, and with it the pins that have no comment
 * @param collects lets the session's policy collect runtime evidence for them
 */
export async function saveDraft({
  closes,
  collects = false,
}: {
  closes: boolean;
  collects?: boolean;
}): Promise<boolean> {
  if (!drafts.open) return true;
  const { screenId } = drafts.open.screen;
  const known = sessions.current?.screens.some((screen) => screen.screenId === screenId);
  if (!closes && !known && writtenPins(drafts.open).length === 0) return true;
  if (finishing.busy || capturing.again) return false;
  finishing.busy = true;
  try {
    await capturing.finished;
    const fingerprintCheck = await checkFingerprint(drafts.open);
    if (!fingerprintCheck || (closes && !(await mayDropBlankPins(drafts.open)))) return false;
    await drafts.flush();
    setLifecycle('saving');
    await commit(drafts.open, fingerprintCheck, closes);
    if (closes) {
      if (collects && drafts.open.context.deviceSerial !== undefined)
        collectForDraft(drafts.open.workspaceId);
      attempt(attachSources);
      await moveOn();
    }
    return true;
  } finally {
    if (drafts.open?.lifecycle === 'saving') setLifecycle('editing');
    finishing.busy = false;
  }
}

/** Drops a draft, open or waiting, with all of its pins. */
export async function discardDraft(draft: DraftWorkspace): Promise<void> {
  const lost = draft.items.length;
  const message = `You would lose ${counted(lost, 'pin')}. This cannot be undone.`;
  if (lost > 0 && !(await asking.confirm('Discard this screen?', message, 'Discard'))) return;
  const wasOpen = drafts.open !== undefined;
  await drafts.forget(draft);
  if (wasOpen) await moveOn();
}
