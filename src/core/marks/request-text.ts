import { present } from '../lists';
import type { Item } from '../schema/item';
import { marksOf, type Marked } from '../schema/mark';
import type { Screen } from '../schema/screen';
import { counted, isBlank } from '../text';
import { markedTargetOf } from './marked-target';
import { describeGroup, describeMarks } from './wording';

/** A mark or a picture says something without words. */
export function isWritten({ comment, marks, pictures }: Marked & { comment: string }): boolean {
  return !isBlank(comment) || Boolean(marks?.length || pictures?.length);
}

export function marksInWords(item: Item, screen: Screen | undefined): string[] {
  const lines = screen ? describeMarks(screen, markedTargetOf(item), item.colours) : [];
  return lines.map(({ text }) => text);
}

function unwrittenParts(item: Item, screen: Screen | undefined): string {
  const { length } = item.pictures ?? [];
  return present([
    ...marksInWords(item, screen),
    length && counted(length, 'attached picture'),
  ]).join('; ');
}

/** For a list: first what is asked for, then the further elements as one phrase. */
export function marksInBrief(item: Item, screen: Screen | undefined): string {
  if (!screen || !item.marks) return '';
  const target = markedTargetOf(item);
  const asked = describeMarks(screen, target, item.colours)
    .filter(({ index }) => index !== undefined && target.marks?.[index]?.kind !== 'element')
    .map(({ text }) => text);
  const [first, ...more] = marksOf(target, 'element');
  const others = more.length > 0 ? counted(more.length + 1, 'more element') : first?.label;
  return present([
    ...asked,
    others && `with ${others}`,
    ...(asked.length > 0 ? [] : describeGroup(screen, target)),
  ]).join('; ');
}

/** What a list shows of an item: its comment, or if it has none what it holds instead. */
export function requestText(item: Item, screen: Screen | undefined): string {
  return isBlank(item.comment) ? unwrittenParts(item, screen) : item.comment;
}

/** FixThis shows and copies only the comment, so `session.json` has the marks as its last line. */
export function commentForUpstream(item: Item, screen: Screen | undefined): string {
  const marks = unwrittenParts(item, screen);
  return marks ? present([item.comment, `Marks: ${marks}`]).join('\n\n') : item.comment;
}

/** An item as FixThis or `session.json` has it, with its extras added, and without that line. */
export function withOwnComment(item: Item): Item {
  if (!item.marks?.length && !item.pictures?.length && !item.wholeScreen) return item;
  const line = [...item.comment.matchAll(/(?:^|\n\n)Marks: .*/g)].at(-1);
  if (!line) return item;
  const comment =
    item.comment.slice(0, line.index) + item.comment.slice(line.index + line[0].length);
  return { ...item, comment };
}
