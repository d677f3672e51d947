import type { Annotation, Item } from '../schema/item';
import { isElement, isPoint, selectionOf } from '../schema/pin-kind';
import { captureError, type Screen } from '../schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../schema/session';
import type { Selection } from '../schema/target';
import { ancestorsOf, elementsAt, elementTree } from '../screen/elements';
import { centreOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { searchHints } from '../source/search-hints';
import { markLines } from './marks';
import { SCREEN_TEXT_NOTE } from './screen-text';

const CANDIDATE_COUNT = 5;

/** Upstream's items do not record how their target was chosen. */
function impliedSelection({ target }: Item): Selection {
  const bounds = target.boundsInWindow;
  return isElement(target)
    ? selectionOf({ bounds, source: 'TAP_SELECT', nodeUid: target.nodeUid }, 'HIGH')
    : selectionOf({ bounds, source: 'AREA_SELECT' }, 'MEDIUM');
}

/** One item in the single-annotation model. It goes to the clipboard, so it names no file. */
export function annotationOf(session: Session, screen: Screen, item: Item): Annotation {
  const tree = elementTree(screen.roots, canvasSize(screen));
  const tap = item.tap ?? centreOf(item.target.boundsInWindow);
  const selection = item.selection ?? impliedSelection(item);
  const selected = tree.byUid.get(selection.selectedUid ?? '');
  const { width, height, captureFailedReason } = screen.screenshot ?? {};
  const marksInWords = markLines(item, screen);
  const missed = captureError('NO_NODE_AT_TAP', 'No element explains the point that was clicked.');

  return {
    screenTextNote: SCREEN_TEXT_NOTE,
    schemaVersion: '1.0',
    id: item.itemId,
    sequenceNumber: item.sequenceNumber,
    createdAtEpochMillis: item.createdAtEpochMillis,
    platform: 'android-compose',
    simulated: session.simulated,
    app: screen.app ?? { packageName: session.packageName, debuggable: false },
    activity: { className: screen.activityName ?? UNKNOWN_PACKAGE },
    tap,
    selection,
    selectedNode: item.selectedNode,
    candidatesAtPoint: elementsAt(tree, tap)
      .slice(0, CANDIDATE_COUNT)
      .map(({ node }) => node),
    scopeCandidates: (selected ? [selected, ...ancestorsOf(selected)] : [])
      .slice(0, CANDIDATE_COUNT)
      .map(({ node }) => node),
    nearbyNodes: item.nearbyNodes,
    sourceCandidates: item.sourceCandidates,
    editSurfaceCandidates: item.editSurfaceCandidates,
    targetEvidence: item.targetEvidence,
    targetReliability: item.targetReliability,
    searchHints: searchHints(item, screen.activityName),
    screenshot: screen.screenshot && { width, height, captureFailedReason },
    userComment: item.comment,
    marks: item.marks,
    marksInWords: marksInWords.length > 0 ? marksInWords : undefined,
    errors: isPoint(selection) ? [...screen.errors, missed] : screen.errors,
  };
}
