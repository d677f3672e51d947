import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { InputError } from '../core/errors';
import type { SessionFolder } from '../core/files/read-folder';
import { askPage } from '../core/files/requests';
import { ignoreInGit } from '../core/files/write-folder';
import type { PageAction } from '../core/schema/request';
import { SHIM_OWNER, UPSTREAM_OWNER, type ShimFile } from '../core/schema/web';
import { assertOpen } from '../core/session/agent-records';
import { SHIM_FILE } from '../core/session/layout';
import { jsonBytes } from '../core/text';
import { protectEvidence } from './evidence-store';
import type { NodeTree } from './node-tree';

/** Tells the page that an agent is here, and where "here" is. A read-only project is served all the same. */
export async function announce(tree: NodeTree, waitingUntilEpochMillis?: number): Promise<void> {
  const file: ShimFile = {
    version: 1,
    projectRoot: tree.root,
    seenAtEpochMillis: Date.now(),
    waitingUntilEpochMillis,
  };
  try {
    await ignoreInGit(tree);
    await tree.write(SHIM_FILE, jsonBytes(file));
    await protectEvidence(tree);
  } catch {
    // The tool that needs to write reports it.
  }
}

export function pageOwning(folder: SessionFolder | undefined): string | undefined {
  return folder?.owner === SHIM_OWNER || folder?.owner === UPSTREAM_OWNER
    ? undefined
    : folder?.owner;
}

/** The page that may store something in a session. */
export function pageFor(folder: SessionFolder): string {
  assertOpen(folder.session);
  const owner = pageOwning(folder);
  if (owner) return owner;
  throw new InputError(
    'PAGE_NOT_ANSWERING: No page holds this session, and only a page has the phone. Ask the reviewer to open the page ' +
      '(fixthis_open_feedback_console gives the address), link this project, press "Take over", and turn on "Let the agent use the phone".',
  );
}

export function ask(
  tree: NodeTree,
  action: PageAction,
  signal: AbortSignal,
  to?: string,
): Promise<unknown> {
  return askPage(tree, { id: randomUUID(), to, action }, { now: Date.now, pause }, signal);
}
