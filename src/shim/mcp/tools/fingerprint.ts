import * as z from 'zod';
import { ElementFingerprint } from '../../../core/schema/element';
import {
  findElement,
  fingerprintOfItem,
  fingerprintOfNode,
} from '../../../workflows/agent/fingerprints';
import { screenJson } from './reply';
import { badArgument, sessionId, tool, type Tool } from './tool';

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
        return screenJson({
          itemId,
          fingerprint: await fingerprintOfItem(call.project, { ...ids, itemId }),
        });
      if (nodeUid === undefined)
        throw badArgument('fixthis_fingerprint_element needs nodeUid or itemId.');
      return screenJson(await fingerprintOfNode(call, nodeUid, ids));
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
        given ??
        (itemId !== undefined && (await fingerprintOfItem(call.project, { ...ids, itemId })));
      if (!fingerprint)
        throw badArgument('fixthis_find_by_fingerprint needs fingerprint or itemId.');
      return screenJson(await findElement(call, fingerprint, min_score, ids));
    },
  }),
];
