import { present } from '../lists';
import type { Session } from '../schema/session';
import { isPending } from '../session/session';
import { counted, shorten } from '../text';
import { compactParts } from './compact';
import { code } from './format';
import { numberedItems } from './markers';

const MOST_OTHERS = 10;

/**
 * The compact handoff for an agent that gets no JSON beside it, so with the ids and statuses too.
 * @param others the project's other open sessions
 */
export function agentMarkdown(session: Session, others: Session[]): string {
  const { header, screens } = compactParts(session);
  const statuses = numberedItems(session).map(
    ({ item, number }) => `[${number}] ${item.delivery === 'sent' ? item.status : 'unsent'}`,
  );
  const about = ({ sessionId, name, packageName, items }: Session): string =>
    `- Also open: session ${code(sessionId)}, ${code(shorten(name ?? packageName, 60))}, with ${counted(items.filter(isPending).length, 'unfinished request')}`;
  return [
    ...header.slice(0, -1),
    ...present([
      `- Session: ${code(session.sessionId)}${session.status === 'closed' ? ' (closed)' : ''}`,
      statuses.length > 0 && `- Statuses: ${statuses.join(', ')}`,
      ...others.slice(0, MOST_OTHERS).map(about),
      others.length > MOST_OTHERS && `- Also open: ${others.length - MOST_OTHERS} more`,
    ]),
    '',
    ...(screens.length > 0 ? screens.flatMap(({ lines }) => lines) : ['No feedback items.', '']),
  ].join('\n');
}
