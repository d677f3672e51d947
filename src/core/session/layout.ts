import { distinct } from '../lists';
import type { SessionEvent } from '../schema/event';
import type { Item } from '../schema/item';
import type { Attachment, CollectedType } from '../schema/runtime-evidence';
import type { HandoffBatch, Session } from '../schema/session';
import type { AgentRecord } from '../schema/web';
import { hasPicture } from '../screen/screen';
import { changeItemPictures, picturesOf } from '../picture/attached';

export const FIXTHIS_DIR = '.fixthis';
export const SESSIONS_DIR = `${FIXTHIS_DIR}/feedback-sessions`;

export function sessionDir(sessionId: string): string {
  return `${SESSIONS_DIR}/${sessionId}`;
}

export const INDEX_FILE = `${SESSIONS_DIR}/index.json`;
export const SHIM_FILE = `${FIXTHIS_DIR}/shim.json`;
export const REQUESTS_DIR = `${FIXTHIS_DIR}/requests`;
export const RESPONSES_DIR = `${FIXTHIS_DIR}/responses`;
export const SERVERS_DIR = `${FIXTHIS_DIR}/servers`;

export function serverFile(serverId: string): string {
  return `${SERVERS_DIR}/${serverId}.json`;
}

const EVIDENCE = 'runtime-evidence';
export const EVIDENCE_ROOT = `${FIXTHIS_DIR}/${EVIDENCE}`;

export function evidenceDir(sessionId: string): string {
  return `${EVIDENCE_ROOT}/${sessionId}`;
}

// The paths below are relative to a session's folder.

export const SESSION_FILE = 'session.json';
export const WEB_FILE = 'web.json';
export const EVENTS_DIR = 'events';
export const ARCHIVE_DIR = `${EVENTS_DIR}/archive`;
export const CHECKPOINT_FILE = `${EVENTS_DIR}/checkpoint.json`;
export const AGENT_DIR = 'agent';
export const SCREENS_DIR = 'artifacts/screens';
export const ATTACHED_DIR = 'artifacts/attached';

export function batchFile(batch: HandoffBatch): string {
  return `handoff-${batch.sequenceNumber}.md`;
}

export function eventName({ epochMillis, sequenceNumber }: SessionEvent): string {
  const padded = (value: number, digits: number): string => String(value).padStart(digits, '0');
  return `${padded(epochMillis, 13)}-${padded(sequenceNumber, 10)}.jsonl`;
}

/** Nothing for a file that is no event. */
export function eventNumber(name: string): number | undefined {
  const digits = /^\d+-(\d+)\.jsonl$/.exec(name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function agentFile({ itemId, batchId, n }: AgentRecord): string {
  return `${AGENT_DIR}/${itemId}.${batchId}.${n}.json`;
}

export function screenPicture(screenId: string): string {
  return `${SCREENS_DIR}/${screenId}/${screenId}-full.png`;
}

export function itemCrop({ screenId, itemId }: Pick<Item, 'screenId' | 'itemId'>): string {
  return `${SCREENS_DIR}/${screenId}/${itemId}-crop.png`;
}

export function attachedPicture({ pictureId }: { pictureId: string }): string {
  return `${ATTACHED_DIR}/${pictureId}.png`;
}

export function isAttached(key: string): boolean {
  return key.startsWith(`${ATTACHED_DIR}/`);
}

const UUID = 'x'.repeat(36);
/** How many characters the layout adds to a project's path. Chromium writes to a `.crswap` file first. */
export const LONGEST_PATH = `/${sessionDir(UUID)}/${screenPicture(UUID)}.crswap`.length;

const EVIDENCE_FILES: Record<CollectedType, string> = {
  logcat_window: 'logcat.txt',
  memory_summary: 'memory-summary.txt',
  frame_summary: 'frame-summary.txt',
};

export function evidenceManifest(captureId: string): string {
  return `${EVIDENCE}/${captureId}/manifest.json`;
}

export function evidenceArtifact(
  sessionId: string,
  captureId: string,
  type: CollectedType,
): { key: string; fileName: string; path: string } {
  const fileName = EVIDENCE_FILES[type];
  const key = `${EVIDENCE}/${captureId}/${fileName}`;
  return { key, fileName, path: artifactPath(sessionId, key) };
}

export function isEvidence(key: string): boolean {
  return key.startsWith(`${EVIDENCE}/`);
}

/** Where an artifact lies in a project. Its key has no session id, so it also serves a copy. */
export function artifactPath(sessionId: string, key: string): string {
  return isEvidence(key)
    ? evidenceDir(sessionId) + key.slice(EVIDENCE.length)
    : `${sessionDir(sessionId)}/${key}`;
}

/** The file of an attachment that was collected. An agent's note has none. */
export function collectedFile(
  sessionId: string,
  { captureId, type, artifactPath }: Attachment,
): ReturnType<typeof evidenceArtifact> | undefined {
  return captureId && artifactPath && type !== 'trace_artifact'
    ? evidenceArtifact(sessionId, captureId, type)
    : undefined;
}

/** The keys of a session's pictures and evidence. Each manifest follows the files that it lists. */
export function artifactsOf(session: Session): string[] {
  const { sessionId, screens, items, runtimeEvidence } = session;
  const collected = runtimeEvidence.filter((each) => collectedFile(sessionId, each));
  return distinct([
    ...screens.filter(hasPicture).map(({ screenId }) => screenPicture(screenId)),
    ...items.filter((item) => item.screenshotCrop).map(itemCrop),
    ...items.flatMap(picturesOf).map(attachedPicture),
    ...collected.map((each) => collectedFile(sessionId, each)?.key ?? ''),
    ...collected.map(({ captureId = '' }) => evidenceManifest(captureId)),
  ]);
}

/**
 * The session with its artifacts' paths as a reader can use them. Stored paths are never trusted.
 * @param locate turns a path in the session's folder into the reader's, if the reader has one
 */
export function withPicturePaths(
  session: Session,
  locate: (path: string) => string | undefined,
): Session {
  return {
    ...session,
    runtimeEvidence: session.runtimeEvidence.map((attachment) => ({
      ...attachment,
      artifactPath: collectedFile(session.sessionId, attachment)?.path ?? attachment.artifactPath,
    })),
    screens: session.screens.map((screen) => ({
      ...screen,
      screenshot: screen.screenshot && {
        ...screen.screenshot,
        desktopFullPath: hasPicture(screen) ? locate(screenPicture(screen.screenId)) : undefined,
        desktopCropPath: undefined,
      },
    })),
    items: session.items.map((item) => ({
      ...changeItemPictures(item, (each) => ({ ...each, path: locate(attachedPicture(each)) })),
      screenshotCrop: item.screenshotCrop && {
        ...item.screenshotCrop,
        desktopFullPath: undefined,
        desktopCropPath: locate(itemCrop(item)),
      },
    })),
  };
}

/** The session with the paths that are written into its folder. */
export function asWritten(
  session: Session,
  root?: string,
  has: (key: string) => boolean = () => true,
): Session {
  const dir = [root, sessionDir(session.sessionId)].filter(Boolean).join('/');
  return withPicturePaths({ ...session, projectRoot: root ?? '.' }, (key) =>
    has(key) ? `${dir}/${key}` : undefined,
  );
}

/** A session's name as a file's, safe in any shell. */
export function fileStem(session: Session): string {
  // Hindi and Thai write vowels as marks on a letter.
  const words = (session.name || session.packageName).match(/([\p{L}\p{N}._]\p{M}*)+/gu) ?? [];
  const stem = [...words.join('-')]
    .slice(0, 60)
    .join('')
    .replace(/^[.-]+|[.-]+$/g, '');
  return stem || 'feedback';
}
