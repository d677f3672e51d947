import { marksAfterMove } from '../marks/move';
import type { DraftItem, DraftOperation, DraftWorkspace } from '../schema/draft';
import { sameRect } from '../screen/geometry';
import { revise } from './workspace';

const HISTORY_LIMIT = 50;

function replaced(items: DraftItem[], item: DraftItem): DraftItem[] {
  return items.map((other) => (other.draftItemId === item.draftItemId ? item : other));
}

function without(items: DraftItem[], item: DraftItem): DraftItem[] {
  return items.filter((other) => other.draftItemId !== item.draftItemId);
}

function forwards(items: DraftItem[], operation: DraftOperation): DraftItem[] {
  if (operation.kind === 'add') return [...items, operation.after];
  if (operation.kind === 'delete') return without(items, operation.before);
  return replaced(items, operation.after);
}

function backwards(items: DraftItem[], operation: DraftOperation): DraftItem[] {
  if (operation.kind === 'add') return without(items, operation.after);
  if (operation.kind === 'delete') return items.toSpliced(operation.index, 0, operation.before);
  return replaced(items, operation.before);
}

function record(
  draft: DraftWorkspace,
  operation: DraftOperation,
  earlier = draft.history.undoStack,
): DraftWorkspace {
  return revise(draft, {
    items: forwards(draft.items, operation),
    history: { undoStack: [...earlier, operation].slice(-HISTORY_LIMIT), redoStack: [] },
  });
}

export function addPin(draft: DraftWorkspace, pin: DraftItem): DraftWorkspace {
  return record(draft, { kind: 'add', after: pin });
}

export function deletePin(draft: DraftWorkspace, draftItemId: string): DraftWorkspace {
  const index = draft.items.findIndex((item) => item.draftItemId === draftItemId);
  const before = draft.items[index];
  return before ? record(draft, { kind: 'delete', before, index }) : draft;
}

/** A pin that is moved takes its marks along, and is no longer about the whole screen. */
function changed(before: DraftItem, changes: Partial<DraftItem>): DraftItem {
  const after = { ...before, ...changes };
  const moved = after.nodeUid !== before.nodeUid || !sameRect(after.bounds, before.bounds);
  if (!moved || !(before.marks ?? before.wholeScreen)) return after;
  return { ...after, marks: marksAfterMove(before, after), wholeScreen: undefined, ...changes };
}

/** A run of typing in one comment is one step, or it would push all else out of the history. */
export function updatePin(
  draft: DraftWorkspace,
  draftItemId: string,
  changes: Partial<DraftItem>,
): DraftWorkspace {
  const before = draft.items.find((item) => item.draftItemId === draftItemId);
  if (!before) return draft;
  const after = changed(before, changes);
  const { undoStack, redoStack } = draft.history;
  const last = undoStack.at(-1);
  const keepsTyping =
    changes.comment !== undefined &&
    redoStack.length === 0 &&
    last?.kind === 'update' &&
    last.after.draftItemId === draftItemId &&
    last.after.comment !== last.before.comment &&
    // Wiping a comment is a step of its own, so that it can be undone.
    after.comment.length >= before.comment.length - 1;
  return keepsTyping
    ? record(draft, { ...last, after }, undoStack.slice(0, -1))
    : record(draft, { kind: 'update', before, after });
}

/** Adds a change to the last step, such as one more nudge. A step that comes to nothing is dropped. */
export function amendPin(draft: DraftWorkspace, changes: Partial<DraftItem>): DraftWorkspace {
  const { undoStack } = draft.history;
  const last = undoStack.at(-1);
  if (last?.kind !== 'update') return draft;
  const after = changed(last.after, changes);
  const earlier = undoStack.slice(0, -1);
  const amended = record(draft, { ...last, after }, earlier);
  const idle = JSON.stringify(after) === JSON.stringify(last.before);
  return idle ? { ...amended, history: { undoStack: earlier, redoStack: [] } } : amended;
}

export function undo(draft: DraftWorkspace): DraftWorkspace {
  const { undoStack, redoStack } = draft.history;
  const operation = undoStack.at(-1);
  if (!operation) return draft;
  return revise(draft, {
    items: backwards(draft.items, operation),
    history: { undoStack: undoStack.slice(0, -1), redoStack: [...redoStack, operation] },
  });
}

export function redo(draft: DraftWorkspace): DraftWorkspace {
  const { undoStack, redoStack } = draft.history;
  const operation = redoStack.at(-1);
  if (!operation) return draft;
  return revise(draft, {
    items: forwards(draft.items, operation),
    history: { undoStack: [...undoStack, operation], redoStack: redoStack.slice(0, -1) },
  });
}
