import { WebChange, type SessionEvent } from '../schema/event';
import type { AttachedPicture } from '../schema/mark';
import type { Session } from '../schema/session';
import type { Verification } from '../schema/verification';
import { changeItemPictures, changePictures, picturesOf } from '../picture/attached';
import { coverFindings, coverItem } from './cover';

/**
 * The history as it may be kept and sent: an event about something since deleted keeps only its place
 * in the chain, and the others carry today's wording and covers. It replays to the same session.
 */
export function scrubEvents(events: SessionEvent[], session: Session): SessionEvent[] {
  const screens = new Map(session.screens.map((screen) => [screen.screenId, screen]));
  const items = new Map(session.items.map((item) => [item.itemId, item]));
  const batches = new Map(session.handoffBatches.map((batch) => [batch.batchId, batch]));
  const evidence = new Set(session.runtimeEvidence.map(({ evidenceId }) => evidenceId));
  const pictures = new Map(
    session.items.flatMap(picturesOf).map((picture) => [picture.pictureId, picture]),
  );
  const asToday = ({ pictureId }: AttachedPicture) => pictures.get(pictureId);
  const coveredScreenOf = (itemId: string) => {
    const screen = screens.get(items.get(itemId)?.screenId ?? '');
    return screen?.covers?.length ? screen : undefined;
  };
  const isKept = (itemId: string, { verificationId }: Verification): boolean =>
    items.get(itemId)?.verifications?.some((each) => each.verificationId === verificationId) ??
    false;

  function survivingPayload({ type, payload }: WebChange): object | undefined {
    switch (type) {
      case 'web.renameScreen':
      case 'web.setDensity':
        return screens.has(payload.screenId) ? payload : undefined;
      case 'web.setRoute': {
        const screen = screens.get(payload.screenId);
        return screen && { ...payload, route: screen.route };
      }
      case 'web.putItem': {
        const item = items.get(payload.item.itemId);
        const covered = coveredScreenOf(payload.item.itemId);
        if (!item) return undefined;
        const stored = covered ? coverItem(payload.item, covered) : payload.item;
        const { comment, otherComments, marks, colours } = item;
        const verifications = stored.verifications?.filter((each) => isKept(item.itemId, each));
        return {
          item: {
            ...changeItemPictures(stored, asToday),
            comment,
            otherComments,
            marks,
            colours,
            verifications,
          },
        };
      }
      case 'web.editItem': {
        const item = items.get(payload.itemId);
        return item && { ...payload, comment: payload.comment && item.comment };
      }
      case 'web.setMarks': {
        const item = items.get(payload.itemId);
        return item && { ...payload, marks: item.marks };
      }
      case 'web.attachPicture': {
        const picture = asToday(payload.picture);
        return picture && { ...payload, picture };
      }
      case 'web.coverPicture':
        return pictures.has(payload.pictureId) ? payload : undefined;
      case 'web.sourceItem':
        if (!items.has(payload.itemId)) return undefined;
        return coveredScreenOf(payload.itemId)
          ? { ...payload, findings: coverFindings(payload.findings) }
          : payload;
      case 'web.send': {
        const batch = batches.get(payload.batch.batchId);
        const followUp = payload.followUp && changePictures(payload.followUp, asToday);
        return batch && { ...payload, batch, followUp };
      }
      case 'web.verifyItem':
        return isKept(payload.itemId, payload.verification) ? payload : undefined;
      case 'web.merge': {
        const { handoffBatches, runtimeEvidence } = payload.session;
        const surviving = {
          handoffBatches: handoffBatches.flatMap(({ batchId }) => {
            const batch = batches.get(batchId);
            // Every merge lists all batches, so their Markdown would be repeated each time.
            return batch ? { ...batch, markdownSnapshot: undefined } : [];
          }),
          runtimeEvidence: runtimeEvidence.filter(({ evidenceId }) => evidence.has(evidenceId)),
        };
        return { ...payload, session: { ...payload.session, ...surviving } };
      }
      case 'web.attachEvidence': {
        const attachments = payload.attachments.filter(({ evidenceId }) =>
          evidence.has(evidenceId),
        );
        return attachments.length > 0 ? { ...payload, attachments } : undefined;
      }
      default:
        return payload;
    }
  }

  function scrubbedPayload(event: SessionEvent): object | undefined {
    // Not parsed: trees are most of a history, and the session has a validated copy of each.
    if (event.type === 'web.addScreen') {
      const screen = screens.get(
        (event.payload.screen as { screenId?: string } | undefined)?.screenId ?? '',
      );
      return screen && { screen };
    }
    // Upstream's events hold whole item lists, deleted items included.
    const change = WebChange.safeParse(event).data;
    return change && survivingPayload(change);
  }

  return events.map((event) => {
    const payload = scrubbedPayload(event);
    return {
      ...event,
      type: payload ? event.type : 'web.emptied',
      payload: { ...payload, sessionId: session.sessionId },
    };
  });
}
