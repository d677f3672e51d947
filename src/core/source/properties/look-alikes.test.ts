import { describe, expect, it } from 'vitest';
import { hierarchy, node } from '../../../../tests/support/fixtures';
import { onRow } from '../../../../tests/support/projects';
import { itLeadsToTheLine, propertyLines } from '../../../../tests/support/property-cases';

const res = (path) => `app/src/main/res/${path}.xml`;

describe('in Compose', () => {
  const files = {
    'Fare.kt': `@Composable
fun FareScreen(fare: Fare) {
  var ink = Color.Gray
  ink = Color(0xFF112233)
  Text("Single fare", color = ink)
  Row {
    Text("Seat reservation")
    IconButton(onClick = help) { Icon(Icons.Default.Help, null) }
  }
  Action("Buy this ticket", if (fare.best) Look.Solid else Look.Ghost)
  Card(onClick = open) {
    Column(verticalArrangement = Arrangement.spacedBy(3.dp)) {
      Badge { Text("Refundable") }
      Badge { Text("First class") }
    }
  }
  Spacer(Modifier.height(30.dp))
  Card(onClick = open) { Text("Other fares", Modifier.padding(top = 2.dp, end = 4.dp)) }
}
@Composable
fun Action(text: String, look: Look) {
  when (look) {
    Look.Solid -> Button(onClick = {}, Modifier.height(50.dp)) { Text(text) }
    Look.Ghost -> OutlinedButton(onClick = {}, Modifier.height(40.dp)) { Text(text) }
  }
}`,
  };
  const rows = [
    'Single fare',
    'Seat reservation',
    ['Buy this ticket'],
    ['Refundable', 'First class'],
    ['Other fares'],
  ];
  itLeadsToTheLine(files, rows, [
    ['The button is too tall', onRow(2), 'size', '50.dp'],
    ['The two badges are too far from each other', onRow(4), 'gap', '3.dp'],
  ]);

  it('gives the value that a variable was last set to', async () => {
    const { lines } = await propertyLines(files, rows, onRow(0), 'text-colour');
    expect(lines.map(({ value }) => value)).toEqual(['#112233', '#112233']);
  });

  it('does not offer the icon of a button beside a text', async () => {
    expect((await propertyLines(files, rows, onRow(1), 'icon')).lines).toEqual([]);
  });

  it('writes named arguments as Kotlin does', async () => {
    const { lines } = await propertyLines(files, rows, onRow(5), 'padding');
    expect(lines[0].value).toBe('padding(top = 2.dp, end = 4.dp)');
  });
});

describe('in views', () => {
  const files = {
    [res('values/styles')]: `<resources>
<style name="Base"><item name="android:textSize">19sp</item></style>
<style name="Heading" parent="Base" />
</resources>`,
    [res('menu/tabs')]: '<menu><item android:id="@+id/trips" android:title="Your trips" /></menu>',
    [res('layout/home')]: `<LinearLayout>
<TextView android:text="Welcome back" style="@style/Heading" />
<BottomNavigationView android:id="@+id/tabs" app:menu="@menu/tabs"
  app:itemTextColor="#445566" />
</LinearLayout>`,
  };
  const id = (name) => ({ 'resource-id': `com.example.notes:id/${name}` });
  const tab = node(
    'FrameLayout',
    [0, 40, 120, 80],
    { ...id('trips'), clickable: true },
    node('TextView', [0, 40, 120, 80], { text: 'Your trips' }),
  );
  const xml = hierarchy(
    node('TextView', [0, 0, 300, 40], { text: 'Welcome back' }),
    node('FrameLayout', [0, 40, 360, 80], id('tabs'), tab),
  );
  itLeadsToTheLine(files, xml, [
    ['The label is too dim', onRow(1), 'text-colour', 'itemTextColor'],
  ]);

  it('follows a style that has only a parent', async () => {
    const { lines } = await propertyLines(files, xml, onRow(0), 'text-size');
    expect(lines[1].code).toContain('19sp');
  });
});

describe('in React Native', () => {
  const files = {
    'package.json': '{ "dependencies": { "expo": "*" } }',
    'src/Tip.tsx': `const WARM = ['#F80', '#F40'];
const Tap = ({ children, ...rest }) => (
  <Pressable {...rest} onPressIn={shrink}>{children}</Pressable>);
export const Tip = () => (<Tap
  onPress={showTips}>
  <LinearGradient colors={WARM}>
  <Text>Warm up first</Text></LinearGradient></Tap>);`,
  };
  itLeadsToTheLine(
    files,
    [['Warm up first']],
    [
      ['The background is too loud', onRow(0), 'background', 'colors={WARM}'],
      ['Tapping should open the video', onRow(0), 'action', 'showTips'],
    ],
  );
});

describe('of a tab that is or is not selected', () => {
  const files = {
    'Tabs.kt': `val tabs = listOf(
  Page("Trips",
    Icons.Filled.Train,
    Icons.Outlined.Train),
  Page("Account",
    Icons.Filled.Person,
    Icons.Outlined.Person))
class Page(val title: String, val on: ImageVector, val off: ImageVector)
@Composable
fun TabsScreen() {
  tabs.forEach { page -> Tab(onClick = {}) {
    val selected = page == current
    Icon(if (selected) page.on else page.off, null)
    Text(page.title) } }
}`,
  };
  const xml = hierarchy(
    node(
      'View',
      [0, 0, 360, 40],
      { selected: true },
      node('TextView', [0, 0, 300, 40], { text: 'Trips' }),
    ),
    node(
      'View',
      [0, 40, 360, 80],
      { clickable: true },
      node('TextView', [0, 40, 300, 80], { text: 'Account' }),
    ),
  );
  itLeadsToTheLine(files, xml, [
    ['Use another icon', onRow(0), 'icon', 'Filled.Train'],
    ['Use another icon', onRow(1), 'icon', 'Outlined.Person'],
    ['Use another icon when it is active', onRow(1), 'icon', 'Filled.Person'],
  ]);
});

describe('through a Compose app’s own classes and components', () => {
  const files = {
    'Card.kt': 'data class Card(val front: String)',
    'Deck.kt': `class Tool(val name: String, val icon: ImageVector)
@Composable
fun DeckScreen(deck: Deck) {
  Text("Your decks")
  DeckCard(deck,
    onOpen = { study(deck) })
  listOf(Tool("Shuffle all", Icons.Shuffle),
    Tool("Import file", Icons.Upload)).chunked(2).forEach { row ->
    Row { row.forEach { tool -> Button(onClick = {}) { Icon(tool.icon, null); Text(tool.name) } } } }
}
@Composable
fun DeckCard(deck: Deck, onOpen: () -> Unit) {
  Card(onClick = onOpen,
    shape = RoundedCornerShape(9.dp)) { Column {
    Row { Icon(Icons.Layers, null); Text("Cards in the deck") }
    Row { Icon(Icons.Alarm, null); Text("Due for $day") } } }
}`,
  };
  const rows = [
    'Your decks',
    ['Cards in the deck', 'Due for Monday'],
    ['Shuffle all'],
    ['Import file'],
  ];
  itLeadsToTheLine(files, rows, [
    ['Rounder corners', onRow(1), 'shape', '9.dp'],
    ['Use another icon', onRow(2), 'icon', 'Icons.Alarm'],
    ['Use another icon', onRow(4), 'icon', 'Icons.Upload'],
  ]);
});

describe('in a React Native component with variants', () => {
  const files = {
    'package.json': '{ "dependencies": { "expo": "*" } }',
    'src/Pay.tsx': `const BRAND = '#FF0000';
const Action = ({ title, size, wide }) => (
  <Pressable style={[styles.base, wide && styles.wide]}>
  <Text style={styles[\`\${size}Text\`]}>{title}</Text></Pressable>);
export const Pay = () => <Action title="Pay by card" size="large" />;
const styles = StyleSheet.create({
  base: { height: 40,
    backgroundColor: \`\${BRAND}80\` },
  wide: { height: 60 },
  smallText: { fontSize: 11 },
  largeText: { fontSize: 19 },
});`,
  };
  const rows = [['Pay by card']];
  itLeadsToTheLine(files, rows, [
    ['The button is too tall', onRow(0), 'size', 'height: 40'],
    ['Use a smaller font', onRow(0), 'text-size', 'fontSize: 19'],
  ]);

  it('reads a token with an alpha after it as a colour', async () => {
    const { lines } = await propertyLines(files, rows, onRow(0), 'background');
    expect(lines[0].value).toBe('#FF0000 at 50%');
  });
});

describe('where one line gives a component several texts', () => {
  const files = {
    'Stats.kt': `@Composable
fun StatsScreen(stats: Stats) {
  Stat("Trips this year", "Since January", stats.count)
  Text("More to come")
}
@Composable
fun Stat(title: String, note: String, amount: String) { Column {
  Text(title, fontSize = 16.sp)
  Text(note, fontSize = 12.sp)
  Text(amount, fontSize = 30.sp) } }`,
  };
  itLeadsToTheLine(
    files,
    ['Trips this year', 'Since January', '42', 'More to come'],
    [
      ['Use a larger font', onRow(0), 'text-size', '16.sp'],
      ['Use a larger font', onRow(1), 'text-size', '12.sp'],
      ['Use a larger font', onRow(2), 'text-size', '30.sp'],
    ],
  );
});

describe('where a class that is handed a view sets its clicks', () => {
  const files = {
    [res('layout/editor')]: `<LinearLayout>
<Button android:id="@+id/add_photo" android:text="Add a photo" />
<Button android:id="@+id/bold" android:text="Make it bold" />
</LinearLayout>`,
    'app/src/main/java/Tools.java': `class Tools {
  Tools(View view) {
    Button add = (Button) view.findViewById(R.id.add_photo);
    add.setOnClickListener(v -> pickPhoto());
    setClick(R.id.bold, "<b>");
  }
}`,
  };
  const button = (text, id) => ({
    view: 'Button',
    text,
    id: `com.example.notes:id/${id}`,
    clickable: true,
  });
  itLeadsToTheLine(
    files,
    [button('Add a photo', 'add_photo'), button('Make it bold', 'bold')],
    [
      ['Tapping should open the camera', onRow(0), 'action', 'pickPhoto'],
      ['Tapping should keep the selection', onRow(1), 'action', 'setClick(R.id.bold'],
    ],
  );
});
