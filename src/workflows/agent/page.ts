import { RuleError } from '../../core/errors';
import type { SessionFolder } from '../../core/files/read-folder';
import { askPage } from '../../core/files/requests';
import { ignoreInGit } from '../../core/files/write-folder';
import type { PageAction } from '../../core/schema/request';
import { SHIM_OWNER, UPSTREAM_OWNER, type ShimFile } from '../../core/schema/web';
import { assertOpen } from '../../core/session/agent-records';
import { SHIM_FILE } from '../../core/session/layout';
import { jsonBytes } from '../../core/text';
import type { Project } from './project';

/** One tool call of an agent. */
export interface Call {
  project: Project;
  signal: AbortSignal;
  /** Tells the client that the call goes on, so that it does not time out. */
  progress?(message: string): void;
}

async function writeShimFile({ ports }: Project, waitingUntilEpochMillis?: number): Promise<void> {
  const { tree, clock } = ports;
  const file: ShimFile = {
    version: 1,
    projectRoot: tree.root,
    seenAtEpochMillis: clock.now(),
    waitingUntilEpochMillis,
  };
  await ignoreInGit(tree);
  await tree.write(SHIM_FILE, jsonBytes(file));
}

/** Tells the page that an agent is here, and the project's absolute path. */
export async function announce(project: Project): Promise<void> {
  try {
    await writeShimFile(project);
    await project.ports.protectEvidence();
  } catch {
    // A read-only project can still be read. A tool that needs to write reports the failure.
  }
}

/** Tells the page that an agent waits for a request. */
export function announceWait(project: Project, untilEpochMillis: number): Promise<void> {
  return writeShimFile(project, untilEpochMillis).catch(() => {});
}

export function owningPage(folder: SessionFolder | undefined): string | undefined {
  const owner = folder?.owner;
  return owner === SHIM_OWNER || owner === UPSTREAM_OWNER ? undefined : owner;
}

/** The page that may store something in a session. Throws if there is none. */
export function requirePage(folder: SessionFolder): string {
  assertOpen(folder.session);
  const page = owningPage(folder);
  if (page) return page;
  throw new RuleError(
    'PAGE_NOT_ANSWERING',
    'No page holds this session, and only a page has the phone. Ask the reviewer to open the page ' +
      '(fixthis_open_feedback_console gives the address), link this project, press "Take over", and turn on "Let the agent use the phone".',
  );
}

/** @param to the page that should answer. Without one, any page may */
export function ask(
  { project, signal, progress }: Call,
  action: PageAction,
  to?: string,
): Promise<unknown> {
  const { tree, clock, newId } = project.ports;
  return askPage(tree, { id: newId(), to, action }, clock, { signal, progress });
}

/** With no session named, and a current one that no page owns, the page stores into the one it shows. */
export async function askToStore(
  call: Call,
  action: Extract<PageAction, { kind: 'capture' | 'navigate' }>,
): Promise<unknown> {
  const named = action.sessionId !== undefined;
  const folder = await (named ? call.project.folder(action.sessionId) : call.project.current());
  if (!folder || !(named || owningPage(folder))) return ask(call, action);
  return ask(call, { ...action, sessionId: folder.session.sessionId }, requirePage(folder));
}
