import { describeDisplay } from '../display/settings';
import { pageLine } from '../handoff/reply-size';
import { SCREEN_TEXT_NOTE } from '../handoff/screen-text';
import { distinct, present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import type { Acted, Look } from '../schema/request';
import type { Screen } from '../schema/screen';
import { UNKNOWN_PACKAGE } from '../schema/session';
import type { Suggestions } from '../suggestions/suggest';
import { describeFinding } from '../suggestions/wording';
import { collapseSpace, shorten } from '../text';
import type { OutlineEntry } from './outline';

const NOTE_LENGTH = 200;
const MOST_NOTES = 6;
const MOST_SUGGESTIONS = 20;
const MOST_REFS = 8;

/** What an agent must know to read a capture rightly. */
export function lookNotes(screen: Screen, reviewedPackage = UNKNOWN_PACKAGE): string[] {
  const { app, conditions = [], covers = [], errors, screenshot } = screen;
  const isOtherApp =
    reviewedPackage !== UNKNOWN_PACKAGE && app && app.packageName !== reviewedPackage;
  const display = describeDisplay(screen);
  return present([
    display && `Conditions: ${display}.`,
    isOtherApp && `The app under review, ${reviewedPackage}, is not in front.`,
    conditions.includes('dialog') && 'A dialog or menu is open, so only it is outlined.',
    conditions.includes('keyboard') &&
      'The keyboard is open, and hides what is under it. Back closes it.',
    covers.length > 0 && 'The reviewer covered a part of this screen.',
    screenshot?.captureFailedReason,
    ...errors.map(({ message }) => message),
  ])
    .slice(0, MOST_NOTES)
    .map((note) => shorten(collapseSpace(note), NOTE_LENGTH));
}

/** Each suggestion with the refs of its elements, or of the controls that hold them. */
export function suggestionLines(
  { suggestions, notes }: Suggestions,
  entries: OutlineEntry[],
): string[] {
  const refOf = ({ rootIndex, path }: SemanticsNode): string | undefined =>
    entries.findLast(
      ({ node }) => node.rootIndex === rootIndex && path.includes(node.path.at(-1) ?? ''),
    )?.ref;
  const lines = suggestions.slice(0, MOST_SUGGESTIONS).map((suggestion) => {
    const refs = distinct(present(suggestion.nodes.slice(0, MOST_REFS).map(refOf)));
    const more = suggestion.nodes.length > MOST_REFS ? ' and more' : '';
    return `${describeFinding(suggestion)} (${refs.join(' ')}${more})`;
  });
  const left = suggestions.length - lines.length;
  return present([...lines, left > 0 && `${left} more are left out.`, ...notes]);
}

function suggestionsText(lines: string[]): string {
  const list = lines.map((line) => `- ${line}`).join('\n') || 'Nothing was found.';
  return `\nSuggestions, which are not the reviewer's requests:\n${list}`;
}

/** @param scale the picture's size and scale, if there is a picture */
export function lookText(look: Look, scale?: string): string {
  const { packageName, activity, width, height, notes, outline, page, pages } = look;
  return present([
    pages > 1 && pageLine(page, pages, 'fixthis_look'),
    (activity ?? packageName) && `In front: ${present([packageName, activity]).join(' ')}`,
    scale ? `Picture: ${scale}.` : `The screen is ${width}×${height}. There is no picture.`,
    ...notes,
    outline
      ? `Each line has a ref, and ends with left,top,right,bottom in the screen's pixels. ${SCREEN_TEXT_NOTE}\n\n${outline}`
      : "No element is labelled or tappable. Tap by x and y, in the screen's pixels.",
    look.suggestions && suggestionsText(look.suggestions),
  ]).join('\n');
}

/** What became of an agent's steps. A failure comes first, so that its `CODE:` can be matched. */
export function actedText({ done, failure, lookFailure }: Acted, steps: number): string {
  const list = done.map((words, at) => `${at + 1}. ${words}`);
  return present([
    failure && `${shorten(failure, 600)}\nStopped at step ${done.length + 1} of ${steps}.`,
    list.length > 0 && `Done:\n${list.join('\n')}`,
    lookFailure && `The screen could not be read afterwards. ${shorten(lookFailure, 400)}`,
  ]).join('\n');
}
