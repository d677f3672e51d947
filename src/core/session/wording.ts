import type { Item, ItemStatus } from '../schema/item';
import { UNKNOWN_PACKAGE, type Session } from '../schema/session';
import type { SourceCandidate } from '../schema/source';
import type { ThreadEntry } from '../schema/thread';
import type { Change } from '../schema/verification';
import { titleOf } from '../screen/node';

// What the page and the report call things.

export const STATUS_NAMES: Record<ItemStatus, string> = {
  open: 'Open',
  ready: 'Sent',
  in_progress: 'In progress',
  needs_clarification: 'Needs clarification',
  resolved: 'Resolved',
  wont_fix: 'Won’t fix',
};

/** @param reviewer what the reader calls the reviewer */
export function threadLabel(
  { kind, late }: Pick<ThreadEntry, 'kind' | 'late'>,
  reviewer = 'You',
): string {
  const label = {
    claim: 'Agent started',
    reply: 'Agent',
    resolved: 'Agent resolved it',
    needs_clarification: 'Agent asks',
    wont_fix: 'Agent declined',
    answer: reviewer,
    reopen: `${reviewer} reopened it`,
    take_back: `${reviewer} took it back`,
  }[kind];
  return late ? `${label} (late, not applied)` : label;
}

export const CHANGE_NAMES: Record<Change['what'], string> = {
  text: 'Text',
  kind: 'Kind',
  size: 'Size',
  position: 'Position',
  state: 'State',
};

export function sessionTitle({ name, packageName }: Pick<Session, 'name' | 'packageName'>): string {
  return name || (packageName === UNKNOWN_PACKAGE ? 'Untitled review' : packageName);
}

/** Why an item's first line is not to be taken as a fact. */
export function doubtAbout({ stale, confidence }: SourceCandidate): string | undefined {
  if (stale) return 'changed since';
  return confidence === 'HIGH' ? undefined : confidence === 'MEDIUM' ? 'likely' : 'a guess';
}

export function itemLabel({ label, selectedNode }: Item): string {
  return label ?? (selectedNode ? titleOf(selectedNode) : 'Area');
}

/** The thread without claims that have no note. Upstream's items have only `agentSummary`. */
export function visibleThread({
  thread,
  agentSummary,
}: Item): Pick<ThreadEntry, 'from' | 'kind' | 'text' | 'late' | 'pictures'>[] {
  return (
    thread?.filter(({ kind, text }) => text || kind !== 'claim') ??
    (agentSummary ? [{ from: 'agent', kind: 'reply', text: agentSummary }] : [])
  );
}
