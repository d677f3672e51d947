import { describe, expect, it } from 'vitest';
import { locate, onRow } from '../../../tests/support/projects';

const screen = (body) => `import compose\n@Composable\nfun Home() {\n${body}\n}`;
const table = (rows) =>
  `<resources>\n${Object.entries(rows)
    .map(([name, text]) => `<string name="${name}">${text}</string>`)
    .join('\n')}\n</resources>`;

describe('a repository of several apps', () => {
  const welcome = screen('Text("Welcome home")');
  const app = (id, uses) =>
    `plugins { id("com.android.application") }\napplicationId = "${id}"\nimplementation(${uses})`;
  const files = {
    'rider/build.gradle.kts': app('com.example.rider', 'project(":rider-ui")'),
    'driver/build.gradle.kts': app('com.example.driver', 'projects.driverUi'),
    'rider-ui/build.gradle.kts': '',
    'driver-ui/build.gradle.kts': '',
    'rider-ui/src/main/java/Home.kt': welcome,
    'driver-ui/src/free/java/Home.kt': welcome,
    'driver-ui/src/pro/java/Home.kt': welcome,
  };

  it.each([
    ['com.example.rider.debug', 'rider-ui/src/main/java/Home.kt'],
    ['com.example.driver.pro', 'driver-ui/src/pro/java/Home.kt'],
  ])('prefers the modules and flavour of %s', async (packageName, file) => {
    const { first } = await locate(files, ['Welcome home'], onRow(0), { packageName });
    expect(first.file).toBe(file);
  });

  it('is never sure about another maker’s app', async () => {
    const packageName = 'org.other.mail';
    const { first } = await locate(files, ['Welcome home'], onRow(0), { packageName });
    expect(first).toMatchObject({
      confidence: 'LOW',
      caution: expect.stringContaining(packageName),
    });
  });

  it('has no answer for a keyboard in the app’s dump', async () => {
    const key = { text: 'Welcome home', package: 'com.google.android.inputmethod.latin' };
    const packageName = 'com.example.rider';
    expect((await locate(files, ['Go', key], onRow(1), { packageName })).lines).toEqual([]);
  });
});

it('reads a key that two modules define from the module that uses it', async () => {
  const module = (name, title) => ({
    [`${name}/build.gradle.kts`]: '',
    [`${name}/src/main/java/Home.kt`]: screen('Text(stringResource(R.string.title))'),
    [`${name}/src/main/res/values/strings.xml`]: table({ title }),
  });
  const files = { ...module('feed', 'Your feed'), ...module('inbox', 'Your messages') };
  const { findings } = await locate(files, ['Your messages'], onRow(0));
  const [first, second] = findings.sourceCandidates;
  expect(first.file).toBe('inbox/src/main/java/Home.kt');
  expect(second?.score ?? 0).toBeLessThan(first.score / 2);
});

it('prefers the portrait layout for a portrait screen', async () => {
  const layout = '<TextView android:text="Hello world" />';
  const files = { 'res/layout-land/main.xml': layout, 'res/layout/main.xml': layout };
  expect((await locate(files, ['Hello world'], onRow(0))).first.file).toBe('res/layout/main.xml');
});

it.each([
  ['Schließen', 'SCHLIESSEN'],
  ['Değişiklikleri kaydet', 'DEĞİŞİKLİKLERİ KAYDET'],
  ['Αποθήκευση', 'ΑΠΟΘΗΚΕΥΣΗ'],
])('finds "%s" in capitals', async (written, shown) => {
  const files = {
    'Home.kt': screen('Text(stringResource(R.string.go))'),
    'res/values/strings.xml': table({ go: written }),
  };
  expect((await locate(files, [shown], onRow(0))).first.matchedTerms).not.toEqual([]);
});

it('prefers a literal to a guess on a screen with no other match', async () => {
  const files = { 'Home.kt': screen('Text("Your inbox")\nText(mail.subject)') };
  const { text } = await locate(files, ['Your inbox', 'Lunch tomorrow?'], onRow(0));
  expect(text).toBe('Text("Your inbox")');
});
