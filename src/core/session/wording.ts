import type { Item, ItemStatus } from '../schema/item';
import { UNKNOWN_PACKAGE, type Session } from '../schema/session';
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
export function threadLabel(kind: ThreadEntry['kind'], reviewer = 'You'): string {
  return {
    claim: 'Agent started',
    reply: 'Agent',
    resolved: 'Agent resolved it',
    needs_clarification: 'Agent asks',
    wont_fix: 'Agent declined',
    answer: reviewer,
    reopen: `${reviewer} reopened it`,
    take_back: `${reviewer} took it back`,
  }[kind];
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

export function itemLabel({ label, selectedNode }: Item): string {
  return label ?? (selectedNode ? titleOf(selectedNode) : 'Area');
}

/** The thread without claims that have no note. Upstream's items have only `agentSummary`. */
export function visibleThread({
  thread,
  agentSummary,
}: Item): Pick<ThreadEntry, 'from' | 'kind' | 'text'>[] {
  return (
    thread?.filter(({ kind, text }) => text || kind !== 'claim') ??
    (agentSummary ? [{ from: 'agent', kind: 'reply', text: agentSummary }] : [])
  );
}
