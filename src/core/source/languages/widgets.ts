import type { Channel, Widget } from '../syntax/outline';

/** By the end of the name, so that an app's own `BrandSwitch` counts too. The first match wins. */
const WIDGETS: [RegExp, Widget][] = [
  [
    /(TextField|FormField|EditText|TextInput|SearchBar|SearchView|AutoCompleteTextView|^Input)$/,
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
    /^Lazy\w+$|(RecyclerView|ListView|GridView|ScrollView|FlatList|SectionList|Pager2?|PageView)$/,
    'list',
  ],
];

export function widgetOf(name: string): Widget {
  return WIDGETS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
}

/** The arguments, attributes and setters that say how a text is used. */
export const CHANNELS = new Map<string, Channel>([
  ['text', 'text'],
  ['setText', 'text'],
  ['setHint', 'text'],
  ['setTitle', 'text'],
  ['setMessage', 'text'],
  ['setPositiveButton', 'text'],
  ['setNegativeButton', 'text'],
  ['alert', 'text'],
  ['contentDescription', 'description'],
  ['setContentDescription', 'description'],
  ['semanticLabel', 'description'],
  ['semanticsLabel', 'description'],
  ['accessibilityLabel', 'description'],
  ['tooltip', 'description'],
  ['testTag', 'tag'],
  ['testID', 'tag'],
  ['identifier', 'tag'],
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
