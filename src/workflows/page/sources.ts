import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import { isUnresolved } from '../../core/session/session';
import { findingsOf, type SourceFindings } from '../../core/target/reliability';
import { lookUpItems } from '../attach-sources';
import type { Ports } from './ports';

/** An unsent item is looked up anew, since its comment may change. A sent one's lines are followed. */
function isLookedUp(item: Item): boolean {
  return isUnresolved(item) && (item.delivery === 'draft' || item.sourceCandidates.length === 0);
}

/** The same for equal findings, in whatever order their fields were written. */
function canonical({
  sourceCandidates,
  editSurfaceCandidates,
  sourceExcerpts = {},
  elementSources = {},
}: SourceFindings): string {
  const lines = [
    ...sourceCandidates,
    ...editSurfaceCandidates,
    sourceExcerpts,
    ...Object.values(elementSources).flat(),
  ];
  return JSON.stringify(
    lines.map((line) =>
      Object.entries(line)
        .filter(([, value]) => value !== undefined)
        .sort(),
    ),
  );
}

/** Stores the items' source lines as they are today. An item for which this fails stays as it is. */
export async function attachSources({ project, sessions }: Ports, sessionId = ''): Promise<void> {
  await project.settled();
  await sessions.change(sessionId, async (session) => {
    const items = project.covers(session) && !sessions.isLocked(session) ? session.items : [];
    const find = async (screen: Screen, item: Item): Promise<SourceFindings | undefined> =>
      isLookedUp(item)
        ? (await project.find(session, screen, item))?.findings
        : project.follow(session, screen, item);
    const found = await lookUpItems(session, items, (screen, item) =>
      find(screen, item).then(
        (findings) => findings && findingsOf(findings),
        () => undefined,
      ),
    );
    const changes = [...found].flatMap(([item, findings]): WebChange[] => {
      const none = [findings, item].every(
        (each) =>
          each.sourceCandidates.length === 0 && !Object.values(each.elementSources ?? {}).flat()[0],
      );
      const same = none || canonical(findings) === canonical(item);
      return same ? [] : [{ type: 'web.sourceItem', payload: { itemId: item.itemId, findings } }];
    });
    return { changes };
  });
}

/** Asks before a session is first written into a project that does not seem to build its app. */
export async function mayShare(
  { project, folder, sessions, questions }: Ports,
  sessionId: string,
): Promise<boolean> {
  if (folder.shares(sessionId)) return true;
  await project.settled();
  const session = await sessions.read(sessionId);
  const warning = session && (await project.otherApp(session.packageName));
  if (!warning) return true;
  const message = `${warning} The requests and pictures would be written into its .fixthis folder.`;
  return questions.confirm('Is this the right project?', message, 'Write them there');
}
