import * as z from 'zod';
import { computeFingerprint, findByFingerprint } from '../../core/element/fingerprint';
import { InputError } from '../../core/errors';
import { ElementFingerprint } from '../../core/schema/element';
import type { Screen } from '../../core/schema/screen';
import { inspect } from './phone';
import { findItem, invalidParams, json, sessionId, tool, type Call, type Tool } from './tool';

type Searched = Pick<Screen, 'roots'> & { screenId: string };

const LIVE = 'live';

/** A stored screen. Without an id the live one, or the newest stored one while no page serves that. */
async function screenOf(
  call: Call,
  ids: { sessionId?: string; screenId?: string },
): Promise<Searched> {
  let refusal: unknown;
  if (ids.screenId === undefined || ids.screenId === LIVE) {
    try {
      return { screenId: LIVE, roots: (await inspect(call)).roots };
    } catch (error) {
      if (ids.screenId === LIVE || call.signal.aborted) throw error;
      refusal = error;
    }
  }
  const { project } = call;
  const named =
    ids.sessionId === undefined ? await project.current() : await project.folder(ids.sessionId);
  const others =
    ids.sessionId === undefined && ids.screenId ? (await project.folders()).folders : [];
  const screens = [...others, named].flatMap((folder) => folder?.session.screens ?? []);
  const screen = screens.findLast(({ screenId, roots }) =>
    ids.screenId ? screenId === ids.screenId : roots.length > 0,
  );
  if (screen) return screen;
  throw (
    refusal ??
    new InputError(`Unknown screen ${ids.screenId}. See fixthis_read_feedback for the ids.`)
  );
}

/** Upstream's items have none stored. */
async function fingerprintOfItem(
  { project }: Call,
  ids: { sessionId?: string; itemId: string },
): Promise<ElementFingerprint> {
  const { folder, item } = await findItem(project, ids);
  const screen = folder.session.screens.find(({ screenId }) => screenId === item.screenId);
  const fingerprint =
    item.elementFingerprint ??
    (screen && item.selectedNode && computeFingerprint(screen, item.selectedNode.uid));
  if (fingerprint) return fingerprint;
  throw new InputError(
    `Item ${ids.itemId} has no element, so it has no fingerprint. Use its picture.`,
  );
}

const screenId = z
  .string()
  .optional()
  .describe(
    'A stored screen, or "live". Left out, it is the live one if the page serves that, else the newest stored.',
  );

export const FINGERPRINT_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_fingerprint_element',
    description:
      "Describes an element by its role, name, parent and siblings. Unlike a node's uid, that still finds it after a restart or a new build. Give nodeUid or itemId.",
    effect: 'reads',
    input: z.object({
      nodeUid: z
        .string()
        .optional()
        .describe('Without screenId: a uid from the screen that you last got from the phone.'),
      itemId: z.string().optional().describe("In place of nodeUid: that item's element."),
      screenId,
      sessionId,
    }),
    async run({ nodeUid, itemId, ...ids }, call) {
      if (itemId !== undefined)
        return [json({ itemId, fingerprint: await fingerprintOfItem(call, { ...ids, itemId }) })];
      if (nodeUid === undefined)
        throw invalidParams('fixthis_fingerprint_element needs nodeUid or itemId.');
      // A uid lasts for one capture, so a new one would give it to another element.
      const seen = (ids.screenId ?? LIVE) === LIVE && call.latest.screen;
      const screen = seen ? { screenId: LIVE, ...seen } : await screenOf(call, ids);
      const fingerprint = computeFingerprint(screen, nodeUid);
      if (!fingerprint)
        throw new InputError(
          `Screen ${screen.screenId} has no node ${nodeUid}. Read the screen again for its uids.`,
        );
      return [json({ screenId: screen.screenId, nodeUid, fingerprint })];
    },
  }),

  tool({
    name: 'fixthis_find_by_fingerprint',
    description:
      "Finds the element that best fits a fingerprint. It loses one that was renamed or has no name; for an item's element, fixthis_verify_feedback is surer. Give fingerprint or itemId.",
    effect: 'reads',
    input: z.object({
      fingerprint: ElementFingerprint.optional().describe('From fixthis_fingerprint_element.'),
      itemId: z.string().optional().describe("In place of fingerprint: that item's."),
      min_score: z.number().min(0).max(100).default(60),
      screenId,
      sessionId,
    }),
    async run({ fingerprint: given, itemId, min_score, ...ids }, call) {
      const fingerprint =
        given ?? (itemId !== undefined && (await fingerprintOfItem(call, { ...ids, itemId })));
      if (!fingerprint)
        throw invalidParams('fixthis_find_by_fingerprint needs fingerprint or itemId.');
      const screen = await screenOf(call, ids);
      const match = findByFingerprint(screen, fingerprint, min_score);
      if (!match)
        throw new InputError(
          JSON.stringify({
            found: false,
            screenId: screen.screenId,
            message: `No element scores ${min_score} or more.`,
          }),
        );
      return [
        json({
          found: true,
          screenId: screen.screenId,
          score: match.score,
          nodeUid: match.node.uid,
          node: match.node,
        }),
      ];
    },
  }),
];
