import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { evidenceSummary, skipped } from '../../core/evidence/attachments';
import {
  EvidenceCaptureResult,
  EvidencePreset,
  EvidenceType,
  type Attachment,
} from '../../core/schema/runtime-evidence';
import { sessionReply } from '../../core/session/agent-view';
import { protectEvidence } from '../evidence-store';
import { ask, pageFor } from '../page-link';
import { findItem, invalidParams, itemId, json, sessionId, tool, type Tool } from './tool';

export const EVIDENCE_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_collect_runtime_evidence',
    description:
      'Collects the app\'s log, memory or frame times from the phone, redacted, and links them to an item. The files are in artifactDirectory. Needs the open page, with "Let the agent use the phone" on.',
    effect: 'writes',
    input: z.strictObject({
      sessionId,
      itemId,
      preset: EvidencePreset.describe('performance is frame times, and baseline is all three.'),
    }),
    async run(args, { project, signal }) {
      const { folder } = await findItem(project, args, invalidParams);
      const { sessionId, runtimeEvidencePolicy } = folder.session;
      if (runtimeEvidencePolicy === 'off') return [json(skipped('off'))];
      const action = {
        kind: 'collect',
        sessionId,
        itemId: args.itemId,
        preset: args.preset,
      } as const;
      const result = EvidenceCaptureResult.parse(
        await ask(project.tree, action, signal, pageFor(folder)),
      );
      await protectEvidence(project.tree);
      const attachments = (await project.session(sessionId)).runtimeEvidence.filter(
        ({ evidenceId }) => result.attachmentIds.includes(evidenceId),
      );
      return [json({ ...result, summaries: attachments.map(({ summary }) => summary) })];
    },
  }),

  tool({
    name: 'fixthis_capture_runtime_evidence',
    description:
      'Attaches a note about evidence that you gathered yourself to an item. It collects nothing, and returns the session.',
    effect: 'writes',
    input: z.object({
      sessionId,
      itemId,
      type: EvidenceType,
      summary: z.string().trim().min(1).describe('Cut to 240 characters.'),
      artifactPath: z
        .string()
        .refine(
          (path) => path.startsWith('.fixthis/') && !path.split(/[\\/]/).includes('..'),
          'must start with .fixthis/ and stay inside it',
        )
        .optional()
        .describe('A file of yours under .fixthis/.'),
    }),
    async run({ type, summary, artifactPath, ...ids }, { project }) {
      const { folder } = await findItem(project, ids, invalidParams);
      const { sessionId, packageName } = folder.session;
      const attachment: Attachment = {
        evidenceId: randomUUID(),
        type,
        capturedAtEpochMillis: Date.now(),
        packageName,
        summary: evidenceSummary(summary),
        artifactPath,
        warnings: [],
        status: 'complete',
        trigger: 'manual_attachment',
      };
      await project.record(folder, ids.itemId, { kind: 'note', attachment });
      return [json(sessionReply(await project.presented(await project.session(sessionId))))];
    },
  }),
];
