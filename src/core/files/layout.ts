import type { SessionEvent } from '../schema/event';
import type { Item } from '../schema/item';
import type { CollectedType } from '../schema/runtime-evidence';
import type { HandoffBatch, Session } from '../schema/session';
import type { AgentRecord } from '../schema/web';
import { hasPicture } from '../screen/screen';

export const FIXTHIS_DIR = '.fixthis';
export const SESSIONS_DIR = `${FIXTHIS_DIR}/feedback-sessions`;

export function sessionDir(sessionId: string): string {
  return `${SESSIONS_DIR}/${sessionId}`;
}

export const SHIM_FILE = `${FIXTHIS_DIR}/shim.json`;
export const REQUESTS_DIR = `${FIXTHIS_DIR}/requests`;
export const RESPONSES_DIR = `${FIXTHIS_DIR}/responses`;

const EVIDENCE = 'runtime-evidence';
export const EVIDENCE_ROOT = `${FIXTHIS_DIR}/${EVIDENCE}`;

export function evidenceDir(sessionId: string): string {
  return `${EVIDENCE_ROOT}/${sessionId}`;
}

// The paths below are relative to a session's folder.

export const SESSION_FILE = 'session.json';
export const WEB_FILE = 'web.json';
export const EVENTS_DIR = 'events';
export const CHECKPOINT_FILE = `${EVENTS_DIR}/checkpoint.json`;
export const AGENT_DIR = 'agent';
export const SCREENS_DIR = 'artifacts/screens';

export function batchFile(batch: HandoffBatch): string {
  return `handoff-${batch.sequenceNumber}.md`;
}

export function eventFile({ epochMillis, sequenceNumber }: SessionEvent): string {
  const padded = (value: number, digits: number): string => String(value).padStart(digits, '0');
  return `${EVENTS_DIR}/${padded(epochMillis, 13)}-${padded(sequenceNumber, 10)}.jsonl`;
}

export function agentFile({ itemId, batchId, n }: AgentRecord): string {
  return `${AGENT_DIR}/${itemId}.${batchId}.${n}.json`;
}

export function screenPicture(screenId: string): string {
  return `${SCREENS_DIR}/${screenId}/${screenId}-full.png`;
}

export function itemCrop({ screenId, itemId }: Item): string {
  return `${SCREENS_DIR}/${screenId}/${itemId}-crop.png`;
}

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

export function picturesOf(session: Session): string[] {
  return [
    ...session.screens.filter(hasPicture).map(({ screenId }) => screenPicture(screenId)),
    ...session.items.filter((item) => item.screenshotCrop).map(itemCrop),
  ];
}

/**
 * The session with its pictures' paths as a reader can use them. Stored paths are never trusted.
 * @param locate turns a path in the session's folder into the reader's, if the reader has one
 */
export function withPicturePaths(
  session: Session,
  locate: (path: string) => string | undefined,
): Session {
  return {
    ...session,
    screens: session.screens.map((screen) => ({
      ...screen,
      screenshot: screen.screenshot && {
        ...screen.screenshot,
        desktopFullPath: hasPicture(screen) ? locate(screenPicture(screen.screenId)) : undefined,
        desktopCropPath: undefined,
      },
    })),
    items: session.items.map((item) => ({
      ...item,
      screenshotCrop: item.screenshotCrop && {
        ...item.screenshotCrop,
        desktopFullPath: undefined,
        desktopCropPath: locate(itemCrop(item)),
      },
    })),
  };
}
