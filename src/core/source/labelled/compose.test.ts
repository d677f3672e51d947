import { describe } from 'vitest';
import { labelledScreen, stringsXml } from '../../../../tests/support/labelled';

const BUILD = {
  'android/settings.gradle.kts': 'include(":app", ":test")',
  'android/app/build.gradle.kts':
    'applicationId = "com.example.notes"\nimplementation(project(":test"))',
  'android/test/build.gradle.kts': '',
};
const SOURCE = 'android/app/src/main/java/trips';
const screen = (name, ...lines) => `@Composable\nfun ${name}(trip: Trip) {\n${lines.join('\n')}\n}`;

describe('resources of every kind', () => {
  const files = {
    ...BUILD,
    'android/app/src/main/res/values/strings.xml': stringsXml({
      out: 'Departure',
      back: 'Return',
      seats: 'seats free',
    }),
    'android/app/src/commonMain/composeResources/values/strings.xml': stringsXml({
      title: 'Plan a trip',
    }),
    'android/app/src/commonMain/moko-resources/base/strings.xml': stringsXml({ book: 'Book now' }),
    [`${SOURCE}/Plan.kt`]: screen(
      'PlanScreen',
      'Text(stringResource(Res.string.title))',
      'Text("${stringResource(R.string.out)}: ${trip.start}")',
      'Text("${stringResource(R.string.back)}: ${trip.end}")',
      'Text("$count " + stringResource(R.string.seats))',
      'Text(template.replace("{who}", "Two adults"))',
      'Text(trip.operator)',
      'Button(onClick = book) { Text(stringResource(MR.strings.book)) }',
    ),
  };
  labelledScreen(files, [
    { text: 'Plan a trip', from: 'Res.string.title', sure: true },
    { text: 'Departure: Monday', from: 'R.string.out' },
    { text: 'Return: Friday', from: 'R.string.back' },
    { text: '12 seats free', from: 'R.string.seats' },
    { text: 'Two adults', from: 'template.replace' },
    { text: 'Blue Rail', from: 'trip.operator', sure: false },
    { clickable: true, children: [{ text: 'Book now', from: 'MR.strings.book', sure: true }] },
  ]);
});

describe('texts that are properties, beside copies that are in no build', () => {
  const copy = screen(
    'Tickets',
    'Text("Your tickets")',
    'Text("Nothing booked yet")',
    'Text("Find a train")',
  );
  const files = {
    ...BUILD,
    [`${SOURCE}/Wording.kt`]: `class Wording(val heading: String = "Your tickets", val empty: String)
val english = Wording(empty = "Nothing booked yet")
object Buttons { val find get() = if (french) "Chercher" else "Find a train" }`,
    [`${SOURCE}/Tickets.kt`]: screen(
      'Tickets',
      'Text(wording.heading)',
      'Text(wording.empty)',
      'Text(Buttons.find)',
    ),
    'first-try/app/src/main/java/trips/Tickets.kt': copy,
    'android-old/settings.gradle.kts': 'include(":app")',
    'android-old/app/build.gradle.kts': 'applicationId = "com.example.notes"',
    'android-old/app/src/main/java/trips/Tickets.kt': copy,
    'android/app/src/desktopMain/kotlin/Tickets.kt': copy,
    'web/src/Tickets.tsx':
      'const Tickets = () => <div><h1>Your tickets</h1><p>Nothing booked yet</p><a>Find a train</a></div>;',
  };
  labelledScreen(files, [
    { text: 'Your tickets', from: 'Text(wording.heading)' },
    { text: 'Nothing booked yet', from: 'Text(wording.empty)' },
    { text: 'Find a train', from: 'Text(Buttons.find)' },
  ]);
});

describe('source that looks ignored, or like a test', () => {
  const files = {
    ...BUILD,
    '.gitignore': 'trips/\n*.xml',
    'android/app/src/main/res/values/strings.xml': stringsXml({ quiz: 'Rail quiz' }),
    [`${SOURCE}/Quiz.kt`]: screen(
      'QuizScreen',
      'Text(stringResource(R.string.quiz))',
      'Question(trip)',
    ),
    'android/test/src/main/java/quiz/Question.kt': screen(
      'Question',
      'Text("Which line is longest?")',
    ),
  };
  labelledScreen(files, [
    { text: 'Rail quiz', from: 'R.string.quiz', sure: true },
    { text: 'Which line is longest?', from: 'Text("Which line', sure: true },
  ]);
});

describe('texts that are fields of records', () => {
  const files = {
    ...BUILD,
    [`${SOURCE}/Tabs.kt`]: `sealed class Tab(val route: String, val title: String) {
object Board : Tab("board", "Departures")
object Saved : Tab("saved", "Favourites")
}`,
    [`${SOURCE}/Home.kt`]: screen(
      'HomeScreen',
      'Text("Where to today?")',
      'NavHost(startDestination = Tab.Board.route) { composable(Tab.Saved.route) { } }',
      'Button(onClick = { mode = "NEARBY" }) { Icon(Pin, null) }',
      'Text("Nearby")',
      'tabs.forEach { tab -> Text(tab.title.ifBlank { "" }) }',
    ),
  };
  labelledScreen(files, [
    'Where to today?',
    { text: 'Nearby', from: 'Text("Nearby")' },
    { text: 'Departures', from: 'object Board' },
    { text: 'Favourites', from: 'object Saved' },
  ]);
});

describe('a long list of run-time rows', () => {
  const files = {
    ...BUILD,
    [`${SOURCE}/Days.kt`]: screen(
      'DaysScreen',
      'Text("Choose a travel day")',
      'days.forEach { day -> Column(Modifier.clickable { pick(day) }) {',
      'Text(day.month)',
      'Text(day.weekday)',
      '} }',
      'Text(trip.note)',
      'Text(trip.operator)',
      'Text("Prices may change")',
    ),
  };
  const day = (at) => ({
    clickable: true,
    children: [
      { text: 'Juin', from: at === 12 && 'day.month' },
      { text: 'Lundi', from: at === 12 && 'day.weekday' },
    ],
  });
  labelledScreen(files, [
    'Choose a travel day',
    ...Array.from({ length: 14 }, (_, at) => day(at)),
    'Bring a coat',
    'Blue Rail',
    'Prices may change',
  ]);
});

describe('a title and a tab with one text', () => {
  const files = {
    ...BUILD,
    [`${SOURCE}/Titles.kt`]:
      'fun titleOf(page: Int) = when (page) {\n1 -> "Tickets"\nelse -> ""\n}',
    [`${SOURCE}/Shell.kt`]: screen(
      'Shell',
      'Text(titleOf(page))',
      'Text(trip.note)',
      'Tab(onClick = a) { Text("Departures") }',
      'Tab(onClick = b) { Text("Tickets") }',
      'Tab(onClick = c) { Text("Your account") }',
    ),
  };
  const tab = (text, from) => ({ clickable: true, children: [{ text, from }] });
  labelledScreen(files, [
    { text: 'Tickets', from: 'Text(titleOf(page))' },
    'Bring a coat',
    tab('Departures'),
    tab('Tickets', 'onClick = b'),
    tab('Your account'),
  ]);
});

describe('a long list whose rows have no node', () => {
  const files = {
    ...BUILD,
    [`${SOURCE}/Stops.kt`]: screen(
      'StopsScreen',
      'Text("Calling points")',
      'stops.forEach { stop ->',
      'Text(stop.town)',
      '}',
      'Slider(value, onValueChange = {})',
      'Text(trip.note)',
      'Text(trip.operator)',
      'Text("Times may change")',
    ),
  };
  labelledScreen(files, [
    'Calling points',
    ...Array.from({ length: 9 }, (_, at) => ({ text: 'Lyon', from: at === 6 && 'stop.town' })),
    { view: 'SeekBar' },
    'Bring a coat',
    'Blue Rail',
    'Times may change',
  ]);
});

describe('an icon in each row, described as a tab is named', () => {
  const files = {
    ...BUILD,
    [`${SOURCE}/Row.kt`]: screen(
      'TripRow',
      'IconButton(onClick = keep) { Icon(Star, contentDescription = "Favourites") }',
    ),
    [`${SOURCE}/Shell.kt`]: screen(
      'Shell',
      'TripRow(trip)',
      'Tabs(Page("Departures"),',
      'Page("Favourites"),',
      'Page("Your account"))',
    ),
  };
  labelledScreen(files, [
    { desc: 'Favourites', from: 'Icon(Star' },
    { clickable: true, children: ['Departures'] },
    { clickable: true, children: [{ text: 'Favourites', from: 'Page("Favourites")' }] },
    { clickable: true, children: ['Your account'] },
  ]);
});
