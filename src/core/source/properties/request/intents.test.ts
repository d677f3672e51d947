import { expect, it } from 'vitest';
import { intentsOf } from './intents';
import { readRequest } from './request';

/** The properties that score at least half of what the first does. */
function asked(comment, pointee = { kind: 'text' }) {
  const intents = intentsOf(readRequest(comment), pointee);
  return intents.filter(({ score }) => score >= intents[0].score / 2).map(({ kind }) => kind);
}

it.each([
  ['Stop it flickering', []],
  ['It was entered twice', []],
  ['Make the text red', ['text-colour']],
  ['Rename to Black Friday', ['wording']],
  ["Change the text to 'Storage space'", ['wording']],
  ['Make the text bigger', ['text-size']],
  ['여백을 줄이고 색도 바꿔 주세요', ['text-colour', 'gap']],
])('reads "%s" by whole words', (comment, intents) => {
  expect(asked(comment)).toEqual(intents);
});

const TEXT = { kind: 'text' };
const ICON = { kind: 'icon', isControl: true };
const BUTTON = { kind: 'text', isControl: true, isFilled: true };
const ROW = { kind: 'text', isControl: true };
const BOX = { kind: 'box', isControl: true };

it.each([
  ['"Sign in" would be better than "Login"', BUTTON, 'wording'],
  ['Nobody knows what TTL is, use plain words', TEXT, 'wording'],
  ['Add the unit after the number', TEXT, 'wording'],
  ['This should be "Dark theme"', ROW, 'wording'],
  ['The hint should show an example address', ROW, 'wording'],
  ['I can barely see this on the white card', TEXT, 'text-colour'],
  ['The price should pop more, use the brand colour', ROW, 'text-colour'],
  ['Delete is destructive, so its label should be red', BUTTON, 'text-colour'],
  ['White on yellow is unreadable, make the text dark', BUTTON, 'text-colour'],
  ['Make it green', BUTTON, 'background'],
  ['The card is the same colour as the page', ROW, 'background'],
  ['Highlight the selected row', ROW, 'background'],
  ['The toolbar is too dark', TEXT, 'background'],
  ['This competes with the title, knock it down a size', TEXT, 'text-size'],
  ['The button label is tiny', BUTTON, 'text-size'],
  ['Too small to read', BUTTON, 'text-size'],
  ['Go up to 18', TEXT, 'text-size'],
  ['Too small for a thumb', ICON, 'size'],
  ['This takes up half the screen', BOX, 'size'],
  ['Make the progress bar thicker', BOX, 'size'],
  ['The button should span the whole screen', BUTTON, 'size'],
  ['The text is touching the border of the card', TEXT, 'padding'],
  ['The label is squeezed in its pill', BUTTON, 'padding'],
  ['Content runs right up to the sides of the screen', TEXT, 'padding'],
  ['Too much empty space at the top of the card', BOX, 'padding'],
  ['The subtitle is glued to the title', TEXT, 'gap'],
  ['Put 12dp under the search field', BOX, 'gap'],
  ['The cards are touching', BOX, 'gap'],
  ['The button sits on top of the text above it', BUTTON, 'gap'],
  ['This looks like refresh, not undo', ICON, 'icon'],
  ['Show an open eye when the password is visible', ICON, 'icon'],
  ['A red heart icon would be clearer than the star', ICON, 'icon'],
  ['Make the avatar a circle', ICON, 'shape'],
  ['Give it a thin grey outline', BOX, 'shape'],
  ['The shadow is too heavy', BOX, 'shape'],
  ['Let me undo this', BUTTON, 'action'],
  ['Back should return to the list, not the home screen', ICON, 'action'],
  ['Also clear the search when this is tapped', ICON, 'action'],
  ['Send people to the help page from here', ROW, 'action'],
  ['Save without closing the editor', BUTTON, 'action'],
  ['Deleting needs an undo', ICON, 'action'],
  ['Remember this choice after a restart', ICON, 'action'],
  ['The circle behind the icon should be grey', ICON, 'background'],
  ['A pin does not mean family', ICON, 'icon'],
  ['Make this 32', ICON, 'size'],
  ['Space these rows out more', ROW, 'gap'],
  ['Less curvy please', BUTTON, 'shape'],
  ['Das Symbol ist zu klein', ICON, 'size'],
  ['图标太小了', ICON, 'size'],
  ['这个按钮换成蓝色', BUTTON, 'background'],
  ['アイコンを歯車に変えて', ICON, 'icon'],
  ['Текст слишком мелкий', ROW, 'text-size'],
])('takes "%s" first for what it is about', (comment, pointee, kind) => {
  expect(asked(comment, pointee)[0]).toBe(kind);
});
