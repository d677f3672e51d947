import type { Session } from '../schema/session';
import { asWritten } from '../session/layout';
import { listedPictures } from './attached';
import { compactParts } from './compact';
import { fenced } from './format';
import { unresolvedPart } from './handoffs';
import { numberedItems } from './markers';

export const HANDOFF_FILE = 'handoff.md';

export function pinnedPicture(screenId: string): string {
  return `pictures/${screenId}-pins.png`;
}

function attachedImages(session: Session, screenId: string): string[] {
  return numberedItems(session)
    .filter(({ item }) => item.screenId === screenId)
    .flatMap(({ item, number }) =>
      listedPictures(item).flatMap(({ path }, at) =>
        path ? [`![Attached picture ${at + 1} of request ${number}](${path})`, ''] : [],
      ),
    );
}

/**
 * A bundle's `handoff.md`: the compact handoff with each screen's picture above its requests.
 * What came from people and phones is fenced, so a Markdown viewer shows it as text.
 * @param pictured the screens that have a pinned picture in the bundle
 * @param has whether the bundle has an artifact's file
 */
export function handoffPage(
  session: Session,
  bundleName: string,
  pictured: Set<string>,
  has?: (key: string) => boolean,
): string {
  const written = asWritten(unresolvedPart(session), undefined, has);
  const { header, screens, footer } = compactParts(written);
  return [
    ...header,
    '## How to load this',
    '',
    '- An agent with MCP: add the command below as a server, with the paths to your project and this bundle. Then ask the agent to work through the FixThis feedback.',
    '- Any other agent: unzip the bundle and give it this file, whose paths start beside it. Or give it what `fixthis-web handoff BUNDLE` prints.',
    '- A person: choose "Import bundle" in fixthis-web.',
    '',
    '```sh',
    `fixthis-web mcp --project-dir . --bundle ${bundleName}`,
    '```',
    '',
    'To get that command, run `npm ci && npm link` in a checkout of fixthis-web.',
    '',
    ...(screens.length === 0 ? ['No feedback items are open.', ''] : []),
    ...screens.flatMap(({ screenId, lines }, index) => [
      `## Screen ${index + 1} of ${screens.length}`,
      '',
      ...(pictured.has(screenId)
        ? [`![The screen with its pins](${pinnedPicture(screenId)})`, '']
        : []),
      ...fenced(lines.slice(0, -1)),
      '',
      ...attachedImages(written, screenId),
    ]),
    '## Once it is loaded over MCP',
    '',
    ...fenced(footer.slice(0, -1)),
    '',
  ].join('\n');
}
