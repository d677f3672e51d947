import type { Widget } from '../syntax/outline';
import type { Sink } from './frame';

/** By the end of the name, so that an app's own `BrandSwitch` counts too. The first match wins. */
const WIDGETS: [RegExp, Widget][] = [
  [
    /(TextField|FormField|EditText|TextInput(Layout)?|SearchBar|SearchView|AutoCompleteTextView|^Input)$/,
    'field',
  ],
  [
    /(Switch(Compat|Material|ListTile|Preference\w*)?|Check[bB]ox\w*|Radio(Button|ListTile)?|Toggle(Button)?)$/,
    'toggle',
  ],
  [/(Slider|SeekBar|RatingBar)$/, 'slider'],
  [/(ProgressIndicator|ProgressBar|ActivityIndicator)$/, 'progress'],
  [
    /(Button|Chip|Tab|Fab|FAB|(Menu|Bar|Rail|Drawer)Item|Pressable|Touchable\w+|InkWell|Spinner)$/,
    'button',
  ],
  [/(Text|TextView|Typography)$/, 'text'],
  [/(Image|ImageView|[iI]cons?|Avatar|^Feather|^FontAwesome\d?)$/, 'image'],
  [
    /^Lazy\w+$|(RecyclerView|ListView|GridView|ScrollView|FlatList|SectionList|Pager2?|PageView|FlashList)$/,
    'list',
  ],
];

export function widgetOf(name: string): Widget {
  return WIDGETS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
}

function sinks(sink: Sink, names: string): [string, Sink][] {
  return names.split(' ').map((name) => [name, sink]);
}

/** The arguments, attributes and setters that say how a text is used. */
export const SINKS = new Map<string, Sink>([
  ...sinks({ channel: 'text' }, 'text setText setError setAction makeText alert'),
  ...sinks({ role: 'title' }, 'title dialogTitle headerTitle'),
  ...sinks({ channel: 'text', role: 'title' }, 'setTitle setHeaderTitle setDialogTitle'),
  ...sinks({ role: 'summary' }, 'summary summaryOn summaryOff subtitle'),
  ...sinks({ channel: 'text', role: 'summary' }, 'setSummary setSubtitle'),
  ...sinks({ role: 'message' }, 'message dialogMessage'),
  ...sinks({ channel: 'text', role: 'message' }, 'setMessage'),
  ...sinks({ role: 'hint' }, 'hint hintText labelText placeholder queryHint'),
  ...sinks({ channel: 'text', role: 'hint' }, 'setHint setQueryHint'),
  ...sinks({ channel: 'text', role: 'positive' }, 'setPositiveButton positiveButtonText'),
  ...sinks({ channel: 'text', role: 'negative' }, 'setNegativeButton negativeButtonText'),
  ...sinks({ channel: 'text', role: 'neutral' }, 'setNeutralButton'),
  ...sinks(
    { channel: 'text', role: 'item' },
    'entries setEntries setItems setSingleChoiceItems setMultiChoiceItems',
  ),
  ...sinks(
    { channel: 'description' },
    'contentDescription setContentDescription semanticLabel semanticsLabel accessibilityLabel tooltip',
  ),
  ...sinks({ channel: 'tag' }, 'testTag testID identifier'),
]);

export const CLICK_WORDS = new Set([
  'onClick',
  'clickable',
  'combinedClickable',
  'selectable',
  'toggleable',
  'onTap',
  'onPress',
  'onPressed',
]);
