import * as z from 'zod';
import { evidenceSummary } from '../../../core/evidence/attachments';
import {
  EvidencePreset,
  EvidenceType,
  type Attachment,
} from '../../../core/schema/runtime-evidence';
import { sessionReply } from '../../../core/handoff/session-reply';
import { record } from '../../../workflows/agent/items';
import { collectEvidence } from '../../../workflows/agent/phone';
import { json, screenJson } from './reply';
import { badArgument, itemId, sessionId, tool, type Tool } from './tool';

export const EVIDENCE_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_collect_runtime_evidence',
    description:
      "Collects the app's log, memory or frame times from the phone, redacted, and links them to an item. The files are in artifactDirectory.",
    effect: 'writes',
    input: z.strictObject({
      sessionId,
      itemId,
      preset: EvidencePreset.describe('performance is frame times, and baseline is all three.'),
    }),
    async run({ preset, ...ids }, call) {
      return json(await collectEvidence(call, await call.project.item(ids, badArgument), preset));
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
      const found = await project.item(ids, badArgument);
      const { sessionId, packageName } = found.folder.session;
      const attachment: Attachment = {
        evidenceId: project.ports.newId(),
        type,
        capturedAtEpochMillis: project.ports.clock.now(),
        packageName,
        summary: evidenceSummary(summary),
        artifactPath,
        warnings: [],
        status: 'complete',
        trigger: 'manual_attachment',
      };
      await record(project, found, { kind: 'note', attachment });
      return screenJson(sessionReply(await project.forAgent(await project.session(sessionId))));
    },
  }),
];
