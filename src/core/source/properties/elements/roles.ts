import type { Axis, Role } from './element';

/** By the end of the name, so that an app's own `BrandButton` counts too. The first match wins. */
const ROLES: [RegExp, Role][] = [
  [/(Spacer?|^Gap|^Divider|[a-z]Divider|Separator)$/, 'spacer'],
  [
    /(TextField|FormField|EditText|TextInput(Layout)?|Search(Bar|View)|CompleteTextView|^Input)$/,
    'field',
  ],
  [
    /(Switch(Compat|Material)?|Check[bB]ox|Radio(Button)?|Slider|SeekBar|Progress(Bar|Indicator))$/,
    'toggle',
  ],
  [/(Button|Chip|^Tab|Fab|FAB|(Menu|Bar|Rail|Drawer)Item|Destination|Spinner|^item)$/, 'button'],
  [/(Text|TextView|TextSpan|Typography|Preference(Compat|Category)?)$/, 'text'],
  [
    /(Image|ImageView|[iI]cons?|IconView|SvgPicture|^Feather|^FontAwesome\d?|^AntDesign|^Entypo)$/,
    'icon',
  ],
  [/(Scaffold|SafeAreaView|CoordinatorLayout|DrawerLayout|PreferenceScreen)$/, 'screen'],
  [
    /(Card|CardView|^Surface|AppBar|Toolbar|Dialog|Sheet|Badge|Avatar|ListItem|ListTile|Snack[bB]ar|Navigation(Bar|Rail|View)|TabRow|TabBar|TabLayout|DropdownMenu|Drawer)$/,
    'surface',
  ],
];

const AXES: [RegExp, Axis][] = [
  [
    /Flow(Row|Column|Layout)?$|Grid|^Wrap$|ChipGroup|Flexbox|ConstraintLayout|RelativeLayout/,
    'both',
  ],
  [/Row$|^Horizontal|ButtonBar|OverflowBar/, 'row'],
  [/Column$|List(View)?$|RecyclerView|ScrollView$|^Vertical|RadioGroup/, 'column'],
];

export function roleOf(name: string): Role {
  return ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? 'group';
}

export function axisOf(name: string): Axis | undefined {
  return AXES.find(([pattern]) => pattern.test(name))?.[1];
}
