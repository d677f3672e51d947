import { addPin } from '../../core/draft/history';
import { distinct } from '../../core/lists';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { Screen } from '../../core/schema/screen';
import { dismissalKeys } from '../../core/suggestions/dismissal';
import { pinOf } from '../../core/suggestions/request';
import type { Suggestion, Suggestions } from '../../core/suggestions/suggest';
import type { Capture } from './findings';
import type { Ports } from './ports';

export interface Offered extends Suggestions {
  dismissed: Suggestion[];
}

export async function findSuggestions(
  { dismissals, matcher }: Ports,
  capture: Capture,
): Promise<Offered> {
  const [{ suggestions, notes }, keys] = await Promise.all([
    matcher.suggest(capture),
    dismissals.read(),
  ]);
  const dismissed = suggestions.filter((each) =>
    dismissalKeys(capture.screen, each).some((key) => keys.includes(key)),
  );
  return { suggestions: suggestions.filter((each) => !dismissed.includes(each)), dismissed, notes };
}

/** Hides a suggestion on every capture of its app, or brings it back. */
export function setDismissed(
  { dismissals }: Ports,
  screen: Screen,
  suggestion: Suggestion,
  dismissed: boolean,
): Promise<void> {
  const own = dismissalKeys(screen, suggestion);
  return dismissals.change((keys) =>
    dismissed ? distinct([...keys, ...own]) : keys.filter((key) => !own.includes(key)),
  );
}

/** The request that a suggestion has become, in the draft or among its screen's saved ones. */
export function isRequested(
  { sessions }: Ports,
  draft: DraftWorkspace,
  found: Suggestion,
): boolean {
  const saved = (sessions.current?.items ?? [])
    .filter((item) => item.screenId === draft.screen.screenId)
    .filter((item) => item.clientWorkspaceId !== draft.workspaceId)
    .map(({ suggestion, selectedNode }) => ({ suggestion, nodeUid: selectedNode?.uid }));
  return [...draft.items, ...saved].some(
    ({ suggestion, nodeUid }) =>
      suggestion === found.rule && found.nodes.some(({ uid }) => uid === nodeUid),
  );
}

/** Adds the suggestion to the open draft as a written request, once. */
export function requestSuggestion(ports: Ports, suggestion: Suggestion): void {
  const { clock, drafts } = ports;
  const { open } = drafts;
  if (open?.lifecycle !== 'editing' || isRequested(ports, open, suggestion)) return;
  drafts.update(open.workspaceId, (draft) =>
    addPin(draft, pinOf(draft.screen, suggestion, clock.newId())),
  );
}
