import type { WebChange } from '../schema/event';
import type { Session } from '../schema/session';
import { isBlank } from '../text';
import { editChange } from './rounds';
import { findItem, findScreen } from './session';
import { sessionTitle } from './wording';

/** Text as last typed: an item's comment, a screen's name, or with neither id the session's name. */
export interface Typed {
  itemId?: string;
  screenId?: string;
  comment: string;
}

/** What was typed, as an edit. A blank is no edit. */
export function typedChanges(session: Session, { itemId, screenId, comment }: Typed): WebChange[] {
  if (isBlank(comment)) return [];
  if (itemId !== undefined) {
    const item = findItem(session, itemId);
    return item && item.comment !== comment ? [editChange(item, { comment })] : [];
  }
  const name = comment.trim();
  if (screenId === undefined)
    return name === sessionTitle(session) ? [] : [{ type: 'web.edit', payload: { name } }];
  const { displayName = name } = findScreen(session, screenId) ?? {};
  if (displayName === name) return [];
  return [{ type: 'web.renameScreen', payload: { screenId, displayName: name } }];
}
