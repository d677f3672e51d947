import { importIntoProject } from '../../core/files/agent-folder';
import { readJson, unlessDamaged } from '../../core/files/file-tree';
import type { SessionContents } from '../../core/files/read-folder';
import { writeFolder } from '../../core/files/write-folder';
import { present } from '../../core/lists';
import { describeArrivals } from '../../core/merge/summary';
import { ProjectFile, UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { SHIM_OWNER } from '../../core/schema/web';
import { recordChanges } from '../../core/session/events';
import type { Imported } from '../../core/files/combine';
import { FIXTHIS_DIR } from '../../core/session/layout';
import { emptySession, isOpenFor } from '../../core/session/session';
import { counted } from '../../core/text';
import type { AgentPorts, Project } from './project';

/** The app that the project is about, if that is clear. */
async function packageOf({ tree, source }: AgentPorts): Promise<string> {
  const path = `${FIXTHIS_DIR}/project.json`;
  const file = await readJson(tree, path, ProjectFile).catch(unlessDamaged);
  if (file) return file.applicationId;
  const [only, ...others] = await source.applicationIds();
  return only && others.length === 0 ? only : UNKNOWN_PACKAGE;
}

async function createSession(
  { tree, clock, newId, withLock }: AgentPorts,
  packageName: string,
): Promise<Session> {
  const now = clock.now();
  const create = { type: 'web.create', payload: { packageName } } as const;
  const empty = emptySession(newId(), packageName, now);
  const { session, events } = recordChanges(empty, undefined, [create], { now, newId });
  const contents = { session, events, records: [], artifacts: new Map() };
  await withLock(() => writeFolder(tree, contents, { owner: SHIM_OWNER, root: tree.root }));
  return session;
}

/** Makes current the named session, or else the app's open one, or else a new one. */
export async function openSession(
  project: Project,
  {
    named,
    packageName,
    newSession,
  }: { named?: Session; packageName?: string; newSession: boolean },
): Promise<{ session: Session; resumed: boolean }> {
  const { ports, onlyPackage } = project;
  const current = newSession ? undefined : (await project.current(packageName))?.session;
  const resumed = named ?? (current && isOpenFor(current, packageName) ? current : undefined);
  const session =
    resumed ?? (await createSession(ports, packageName || onlyPackage || (await packageOf(ports))));
  project.choose(session.sessionId);
  return { session, resumed: resumed !== undefined };
}

/** Writes a bundle's sessions into the project, and makes the first one current. */
export async function importSessions(
  project: Project,
  sessions: SessionContents[],
): Promise<Imported | undefined> {
  const { tree, withLock, protectEvidence } = project.ports;
  let first: Imported | undefined;
  for (const contents of sessions) {
    const plan = await withLock(() => importIntoProject(tree, contents, tree.root));
    first ??= plan;
  }
  await protectEvidence();
  if (first) project.choose(first.sessionId);
  return first;
}

/** What an import changed in a session that the project had, as sentences for the agent. */
export function importNotes({ outcome, arrivals, leftOut }: Partial<Imported> = {}): string[] {
  const withheld = leftOut?.items.length ?? 0;
  return present([
    ...(arrivals ? describeArrivals(arrivals) : []),
    withheld > 0 && `Left out ${counted(withheld, 'request')} that a reviewer has since deleted.`,
    outcome === 'copied' &&
      'Another owner writes this session, so the merged one is a copy. The reviewer can merge it in History.',
  ]);
}
