import { present } from '../lists';
import type { Screen } from '../schema/screen';

const NOTES = {
  locked:
    'The phone was locked or asleep, so this may not show the app. Unlock it and capture again.',
  dialog:
    'A dialog or menu is open, so only it has elements. Mark what lies behind it with an area.',
  keyboard: 'The keyboard is open. It has no elements, so mark it with an area.',
  'split-screen': 'The app shares the screen with another. Only the one last touched has elements.',
  'work-profile':
    'The app runs in a work profile or as another user, so a new build must be installed there.',
  'size-override':
    'The display size is overridden. Elements and taps are scaled to fit the picture.',
  'several-displays': 'The phone has several displays. This is the one in use.',
};

/** Something unusual about the phone at a capture. Unlike an error, it leaves the capture whole. */
export type Condition = keyof typeof NOTES;

export function conditionNotes({ conditions = [] }: Pick<Screen, 'conditions'>): string[] {
  return present(Object.entries(NOTES).map(([name, note]) => conditions.includes(name) && note));
}

/** The message of the capture error `SCREEN_CHANGED_DURING_CAPTURE`. */
export const SCREEN_CHANGED =
  'The screen changed between the picture and its elements, so their outlines may not match it.';
