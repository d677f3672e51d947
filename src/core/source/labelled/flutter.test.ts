import { describe } from 'vitest';
import { labelledScreen } from '../../../../tests/support/labelled';

const page = (name, ...children) => `class ${name} extends StatelessWidget {
  Widget build(BuildContext context) => Column(children: [
${children.join(',\n')},
  ]);
}`;

describe.each([
  [
    'JSON',
    'assets/i18n/de.i18n.json',
    '{"oven": {"title": "Dein Ofen", "heat(rich)": "Heizt auf $degrees Grad", "stop_now": "Anhalten"},\n"timer": {"title": "Dein Wecker", "stop_now": "Anhalten"}}',
  ],
  [
    'YAML',
    'lib/i18n/strings_de.i18n.yaml',
    'oven:\n  title: Dein Ofen\n  heat: "Heizt auf ${degrees} Grad"\n  stop_now: Anhalten\ntimer:\n  title: Dein Wecker\n  stop_now: Anhalten',
  ],
])('slang with %s', (_, path, table) => {
  const files = {
    'pubspec.yaml': '',
    [path]: table,
    'lib/oven.dart': page(
      'OvenPage',
      'Text(t.oven.title)',
      'Text(context.t.oven.heat(degrees: 200))',
      'Text(t.oven.stopNow.toUpperCase())',
    ),
    'lib/timer.dart': page('TimerPage', 'Text(t.timer.title)', 'Text(t.timer.stopNow)'),
  };
  labelledScreen(files, [
    { desc: 'Dein Ofen', from: 't.oven.title', sure: true },
    { desc: 'Heizt auf 200 Grad', from: 't.oven.heat', sure: true },
    { desc: 'ANHALTEN', from: 't.oven.stopNow', sure: true },
  ]);
});

describe('keys as strings and as generated constants', () => {
  const rows = Array.from({ length: 20 }, (_, n) => `'step${n}': 'Paso número ${n}',`).join('\n');
  const files = {
    'pubspec.yaml': '',
    'assets/translations/es.json': '{"recipe": {"title": "Receta", "serves": "Para {} personas"}}',
    'lib/es_ES.dart': `class Spanish { Map<String, String> get keys => {\n${rows}\n}; }`,
    'lib/recipe.dart': page(
      'RecipePage',
      'Text(LocaleKeys.recipe_title.tr())',
      "Text('recipe.serves'.tr(args: [n]))",
      "Text('step7'.tr)",
    ),
  };
  labelledScreen(files, [
    { desc: 'Receta', from: 'LocaleKeys.recipe_title' },
    { desc: 'Para 4 personas', from: "'recipe.serves'.tr" },
    { desc: 'Paso número 7', from: "'step7'.tr" },
  ]);
});

describe('what the toolkit writes', () => {
  const files = {
    'pubspec.yaml': '',
    'lib/mixer.dart': page(
      'MixerPage',
      "Text('Mixing speed')",
      'Slider(value: speed)',
      "Text('Bowl tilt')",
      'Slider(value: tilt)',
      "NavigationDestination(label: 'Tools')",
    ),
    'lib/battery.dart': page(
      'BatteryPage',
      "Text('$charge%')",
      "Slider(label: '$level%')",
      "Text('Tab $n of $all')",
    ),
  };
  labelledScreen(files, [
    { desc: 'Mixing speed' },
    { view: 'SeekBar', desc: '50%', from: 'value: speed', sure: false },
    { desc: 'Bowl tilt' },
    { view: 'SeekBar', desc: '33%', from: 'value: tilt', sure: false },
    { view: 'Button', desc: 'Tools\nTab 2 of 3', clickable: true, from: "label: 'Tools'" },
  ]);
});
