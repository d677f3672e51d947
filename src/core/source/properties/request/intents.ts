import type { PropertyKind } from '../../../schema/property';
import { CUES, type Topic } from './cues';
import { FOREIGN_CUES } from './foreign-cues';
import type { Request } from './request';
import { words } from './words';

/** What was pointed at. */
export interface Pointee {
  kind: 'text' | 'icon' | 'box';
  /** It is the label or icon of a button that has a fill. */
  isFilled?: boolean;
  isControl?: boolean;
}

export interface Intent {
  kind: PropertyKind;
  score: number;
}

export const GUESS = 0.5;
const MIN_GUESSED = 8;
/** These ask for something that is no property. */
const NO_PROPERTY = words(
  'crash*|freez*|hangs?|flicker*|bug|broken|twice|slow|lags?|offline|(remove|hide|delete|move) (it|this)|get rid',
  '崩溃|闪退|删掉|去掉',
);
const ON_BACKGROUND =
  /(against|on|into|from|with) (the|this|that|its|an?) (\w+ ){0,2}(background|fill)/i;
const IN_BOX = /\bin (the|this|its|their) (\w+ )?(button|pill|chip|badge|field|box|bar)/;
/** Several boxes are packed against each other, and one is cramped inside. */
const CROWD = words('packed|crammed|crowded|dense');
const FAINT = words('faint|pale|dim|washed[ -]out|read|visible|contrast|fades?');

class Scores extends Map<Topic, number> {
  of(topic: Topic): number {
    return this.get(topic) ?? 0;
  }

  add(topic: Topic, weight: number): void {
    this.set(topic, this.of(topic) + weight);
  }

  /** Gives a topic's score to one of its two properties. A word that names one outweighs `first`. */
  settle(topic: Topic, [a, b]: [PropertyKind, PropertyKind], first: boolean, margin: number): void {
    const lead = this.of(a) - this.of(b);
    this.add(lead > margin || (first && lead >= -margin) ? a : b, this.of(topic));
    this.delete(topic);
  }
}

/** "Make this green" means the ink of a label or an icon, and the fill of anything that has one. */
function meansInk({ subject, text }: Request, { kind, isFilled }: Pointee): boolean {
  if (subject)
    return (
      subject === 'text' ||
      subject === 'icon' ||
      (subject === 'button' && kind !== 'box' && !isFilled)
    );
  return kind !== 'box' && (!isFilled || FAINT.test(text));
}

function meansType({ subject, text }: Request, { kind, isFilled }: Pointee): boolean {
  const isHeading = subject === 'bar' && /header|footer/i.test(text);
  return subject && !isHeading ? subject === 'text' : kind === 'text' && !isFilled;
}

/** The properties that a request is about, the likeliest first. */
export function intentsOf(request: Request, pointee: Pointee): Intent[] {
  const { text, nouns, subject, quoted, plural } = request;
  if (!text.trim()) return [];
  const scores = new Scores();
  for (const [topic, weight, pattern] of [...CUES, ...FOREIGN_CUES])
    if (pattern.test(text)) scores.add(topic, weight);
  if (quoted.length > 0) scores.add('wording', 2);
  if (pointee.kind === 'icon' && scores.of('icon') > 0) scores.add('icon', 0.5);
  // An icon's description is seldom what a request is about, and a label is no icon.
  if (pointee.kind === 'icon' && quoted.length === 0 && scores.of('wording') < 3)
    scores.delete('wording');
  if (!pointee.isControl && scores.of('action') < 5) scores.add('action', -2);
  // A text that "should show" something is to say it.
  if (subject === 'text' && /. should (show|list)/.test(text)) scores.add('wording', 3.5);

  if (ON_BACKGROUND.test(text)) scores.set('background', Math.max(0, scores.of('background') - 4));

  // "Too small to read" is about size, and "a bigger gap" is not.
  if (scores.of('scale') >= 3 && scores.of('colour') === 0 && scores.of('text-colour') < 3)
    scores.delete('text-colour');
  const other = Math.max(...(['gap', 'padding', 'shape'] as const).map((each) => scores.of(each)));
  if (other >= 4 && scores.of('text-size') === 0) scores.delete('scale');
  // "A red border" is about the border.
  if (scores.of('shape') >= 3 && scores.of('background') < 4)
    scores.set('colour', scores.of('colour') / 2);

  const isInk = meansInk(request, pointee);
  scores.settle('colour', ['text-colour', 'background'], isInk, 1.3);
  scores.settle('scale', ['text-size', 'size'], meansType(request, pointee), 1);
  const isLoose = subject
    ? subject === 'text' || subject === 'icon'
    : pointee.kind !== 'box' && !pointee.isFilled;
  const inBox =
    (!CROWD.test(text) && (nouns.includes('card') || nouns.includes('row'))) || IN_BOX.test(text);
  scores.settle('space', ['gap', 'padding'], (plural || isLoose) && !inBox, 0);

  const intents = [...scores].map(([kind, score]) => ({ kind: kind as PropertyKind, score }));
  const asked = intents.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  if (asked.length > 0 || text.length < MIN_GUESSED || NO_PROPERTY.test(text)) return asked;
  // Looks have few words. A new icon, a new text and a new behaviour can be put in any.
  const isPhrase = pointee.kind === 'text' && /^\S+ \S+$/.test(text);
  const isLabel = subject === 'text' || isPhrase || !pointee.isControl;
  const guess = pointee.kind === 'icon' ? 'icon' : isLabel ? 'wording' : 'action';
  return [{ kind: guess, score: GUESS }];
}
