import { remembered } from '../../lists';
import type { Widget } from '../syntax/outline';
import type { Sink } from './frame';
import { SINKS, widgetOf } from './widgets';

/** What a word says when it is called, in any of our languages. */
export interface Callee {
  widget: Widget;
  sink?: Sink;
  /** It makes an element, perhaps of the app's own. */
  builds: boolean;
  /** It is one of Android's views. */
  isView: boolean;
  /** It has a window of its own. */
  isOverlay: boolean;
  /** It shows none of its arguments. */
  silent: boolean;
  /** Its first argument is a key, a route or a pattern. The others may be shown. */
  startsWithKey: boolean;
  /** It looks a text up. */
  getsText: boolean;
  /** It makes its argument a piece of a longer text. */
  joins: boolean;
}

const LOGGER = /^(Timber|console|developer|log|LOG(GER)?)$|Log(Utils?)?$|[lL]ogger$|[aA]nalytics$/;
const SILENT =
  /^(print(ln)?|debugPrint|log([A-Z]\w*)?|require|check|assert|equals(IgnoreCase)?|contains|startsWith|endsWith|split|indexOf|get\w*Extra|findPreference|Regex|RegExp|animate\w+AsState|Suppress|[a-z]+PreferencesKey)$/;
const STARTS_WITH_KEY =
  /^(navigate|composable|replace(All|First)?|put\w*|(go|push)Named|(Value|Global|PageStorage)?Key)$/;
const GETS_TEXT = /^(getString|getText|stringResource|tr?)$/;
const STYLING =
  /^(Modifier|(Material)?Theme|Icons|Colors?|(\w+Axis)?Alignment|Arrangement|FontWeight|Text(Align|Overflow)|EdgeInsets|View|Gravity|LayoutParams|Dispatchers|styles)$/;
const TRANSLATIONS =
  /l10n|locali[sz]|locale|intl|i18n|strings|^(R|App)String$|lang|translat|^(s|l|t|tr|loc|local|string|texts|words|labels|messages)$/i;
const OVERLAY = /(Dialog|DropdownMenu|Popup|Modal|ModalBottomSheet|SnackBar)$/;
const COMPONENT = /^(_?[A-Z]|_?(build|render)[A-Z]|_[a-z])/;
/** These are capitalised and hold text, and are no elements. */
const VALUE = /(Style|Span|String|Shape|Color|^Offset|Insets|Values)$/;

export function isCapital(word: string): boolean {
  const code =
    word.length === 0 ? 0 : word.charCodeAt(word.length > 1 && word.charCodeAt(0) === 95 ? 1 : 0);
  return code >= 65 && code <= 90;
}

export function isConstant(word: string): boolean {
  return (
    word.length > 2 && isCapital(word) && word.charCodeAt(1) < 97 && word === word.toUpperCase()
  );
}

// A project repeats a few thousand spellings a hundred thousand times.
export const asCallee = remembered((word): Callee => {
  const builds = COMPONENT.test(word) && !VALUE.test(word);
  return {
    widget: builds && isCapital(word) ? widgetOf(word) : 'other',
    sink: SINKS.get(word),
    builds,
    isView: word.endsWith('Layout') || word.endsWith('View'),
    isOverlay: builds && OVERLAY.test(word),
    silent: word.endsWith('Exception') || SILENT.test(word),
    startsWithKey: STARTS_WITH_KEY.test(word),
    getsText: GETS_TEXT.test(word),
    joins: word === 'append' || word === 'TextSpan',
  };
});

/** What a word before a dot is. */
export const asOwner = remembered((word) => {
  if (STYLING.test(word)) return 'styling';
  if (LOGGER.test(word)) return 'logger';
  if (/R2?$|Res$/.test(word)) return 'resources';
  return TRANSLATIONS.test(word) ? 'translations' : 'other';
});
