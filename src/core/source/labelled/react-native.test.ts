import { describe } from 'vitest';
import { labelledScreen } from '../../../../tests/support/labelled';

const PACKAGE = { 'package.json': '{ "dependencies": { "expo": "*" } }' };
const screen = (name, ...children) =>
  `export function ${name}({ run }) {\nreturn (<View>\n${children.join('\n')}\n</View>);\n}`;

describe.each([
  [
    'PO',
    'locales/fr/messages.po',
    'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "Your runs"\nmsgstr "Vos courses"\n\nmsgid "{count} this week"\nmsgstr ""\n"{count} cette "\n"semaine"\n',
  ],
  [
    'XLIFF',
    'i18n/fr.xlf',
    '<xliff><trans-unit id="a"><source>Your runs</source><target>Vos courses</target></trans-unit>\n<trans-unit id="b"><source><x id="n"/> this week</source><target><x id="n"/> cette semaine</target></trans-unit></xliff>',
  ],
])('source texts as keys, in %s', (_, path, table) => {
  const files = {
    ...PACKAGE,
    [path]: table,
    'src/Runs.tsx': screen(
      'Runs',
      '<Text><Trans>Your runs</Trans></Text>',
      '<Text>{t`${count} this week`}</Text>',
    ),
  };
  labelledScreen(files, [
    { text: 'Vos courses', from: 'Your runs' },
    { text: '3 cette semaine', from: 'this week' },
  ]);
});

describe('namespaces, objects and routes', () => {
  const files = {
    ...PACKAGE,
    'locales/en/run.json': '{ "title": "Morning run", "done": "Finish" }',
    'locales/en/swim.json': '{ "title": "Pool session", "done": "Finish" }',
    'src/copy.ts':
      "export const COPY = { run: { pace: 'Average pace' }, swim: { pace: 'Lap time' } };",
    'src/Stat.tsx':
      'export const Stat = memo(({ label, value }) => (<View>\n<Text>{label}</Text>\n<Text>{value}</Text>\n</View>));',
    'src/Run.tsx': `const { t } = useTranslation('run');\n${screen(
      'Run',
      "<Text>{t('title')}</Text>",
      '<Stat label={COPY.run.pace}',
      '  value={run.pace} />',
      '<Pressable onPress={finish}>',
      '<Icon name="flag" /><Text>{t(\'done\', { run })}</Text>',
      '</Pressable>',
    )}`,
    'src/Swim.tsx': screen(
      'Swim',
      "<Text>{t('swim:title')}</Text>",
      '<Text>{COPY.swim.pace}</Text>',
      "<Text>{t('swim:done')}</Text>",
    ),
    'src/Tabs.tsx': screen(
      'Tabs',
      '<Tab.Screen name="History" component={Run} />',
      "<Button onPress={() => navigation.navigate('History')} />",
    ),
  };
  labelledScreen(files, [
    { text: 'Morning run', from: "t('title')", sure: true },
    { text: 'Average pace', from: 'COPY.run.pace' },
    { text: '5:12', from: '<Stat label', sure: false },
    {
      desc: '\ue001, Finish',
      clickable: true,
      from: '<Pressable',
      children: [{ text: '\ue001' }, { text: 'Finish', from: "t('done', { run })" }],
    },
    { text: 'History', from: '<Tab.Screen' },
  ]);
});

describe('glyphs and buttons without a text', () => {
  const files = {
    ...PACKAGE,
    'src/Home.tsx': screen(
      'Home',
      '<Text>Ready for a run?</Text>',
      '<Pressable onPress={start}>',
      '<Text>Distance so far</Text>',
      '<Ionicons name="walk" />',
      '<Text>Calories burned</Text>',
      '</Pressable>',
      '<Text>Score</Text>',
      '<Text>{run.total}</Text>',
      '<Age />',
    ),
    'src/Age.tsx': screen('Age', '<TextInput placeholder="25" />'),
  };
  labelledScreen(files, [
    'Ready for a run?',
    {
      clickable: true,
      view: 'ViewGroup',
      children: ['Distance so far', { text: '\uea73', from: '"walk"' }, 'Calories burned'],
    },
    'Score',
    { text: '25', from: 'run.total' },
    { view: 'EditText' },
  ]);
});
