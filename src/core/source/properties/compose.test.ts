import { expect, it } from 'vitest';
import { besideRow, locate, onRow } from '../../../../tests/support/projects';
import { itLeadsToTheLine, propertyLines } from '../../../../tests/support/property-cases';

const files = {
  'app/Theme.kt': `package shop
val Moss = Color(0xFF336644)
val Night = Color(0xFF99CCAA)
private val Light = lightColorScheme(primary = Moss)
private val Dark = darkColorScheme(primary = Night)
val Type = Typography(
    titleLarge = TextStyle(
        fontSize = 22.sp,
    ),
)
data class Spacing(val rows: Dp = 10.dp, val inner: Dp = 14.dp)
val LocalSpacing = staticCompositionLocalOf { Spacing() }
@Composable
fun ShopTheme(content: @Composable () -> Unit) {
    val scheme = if (isSystemInDarkTheme()) Dark else Light
    MaterialTheme(colorScheme = scheme, typography = Type, content = content)
}`,
  'app/Shelf.kt': `import androidx.compose.material3.*
enum class Shelf(val title: String, val icon: ImageVector) {
    FERNS("Ferns and mosses", Icons.Default.Grass),
    PALMS("Indoor palms", Icons.Default.Park),
}
enum class Tone { PLAIN, ALERT }
@Composable
fun ShelfRow(title: String, icon: ImageVector, onOpen: () -> Unit, modifier: Modifier = Modifier) {
    Row(
        modifier = modifier
            .padding(horizontal = 4.dp)
            .clip(RoundedCornerShape(12.dp))
            .background(Color.White)
            .clickable { onOpen() }
            .padding(LocalSpacing.current.inner),
    ) {
        Icon(icon, contentDescription = null, modifier = Modifier.size(20.dp))
        Spacer(Modifier.width(6.dp))
        Text(title)
    }
}
@Composable
fun Notice(text: String, tone: Tone = Tone.PLAIN) {
    val fill = when (tone) {
        Tone.PLAIN -> Color.LightGray
        Tone.ALERT -> Color(0x33FF0000)
    }
    Box(Modifier.background(fill)) { Text(text) }
}`,
  'app/Shop.kt': `import androidx.compose.material3.*
@Composable
fun ShopScreen(open: (String) -> Unit) {
    Column {
        Text(
            "Plants for shade",
            color = MaterialTheme.colorScheme.primary,
            style = MaterialTheme.typography.titleLarge,
            fontWeight = FontWeight.Bold,
        )
        Spacer(Modifier.height(24.dp))
        Column(verticalArrangement = Arrangement.spacedBy(LocalSpacing.current.rows)) {
            Shelf.entries.forEach { shelf ->
                ShelfRow(shelf.title, shelf.icon, onOpen = { open(shelf.name) })
            }
        }
        ShelfRow(
            title = "Gift cards",
            icon = Icons.Default.Redeem,
            onOpen = { open("gifts") },
            modifier = Modifier.height(64.dp),
        )
        Notice("Frost tonight", Tone.ALERT)
        Button(
            onClick = { open("pay") },
        ) { Text("Pay for the basket") }
    }
}`,
};
const rows = [
  'Plants for shade',
  ['Ferns and mosses'],
  ['Indoor palms'],
  ['Gift cards'],
  'Frost tonight',
  ['Pay for the basket'],
];

itLeadsToTheLine(files, rows, [
  ['The heading is too pale', onRow(0), 'text-colour', 'colorScheme.primary'],
  ['Make the heading smaller', onRow(0), 'text-size', 'typography.titleLarge'],
  ['A lighter weight, please', onRow(0), 'text-size', 'FontWeight.Bold'],
  ['Less space below the heading', onRow(0), 'gap', 'height(24.dp)'],
  ['These rows are too far apart', besideRow(2), 'gap', 'spacedBy'],
  ['The label is too close to its icon', onRow(3), 'gap', 'width(6.dp)'],
  ['Use a palm tree icon', onRow(2), 'icon', 'Icons.Default.Park'],
  ['Swap the icon for a present', onRow(3), 'icon', 'Icons.Default.Redeem'],
  ['The icon is tiny', onRow(3), 'size', 'size(20.dp)'],
  ['Make this row taller', besideRow(3), 'size', 'height(64.dp)'],
  ['More padding inside', besideRow(3), 'padding', 'current.inner'],
  ['Square off the corners', besideRow(1), 'shape', 'RoundedCornerShape'],
  ['Tapping this should open the vouchers', besideRow(3), 'action', 'open("gifts")'],
  ['A stronger background', onRow(4), 'background', 'Tone.ALERT ->'],
  ['Make the button orange', onRow(5), 'background', 'Button('],
]);

it('follows a theme’s slot to its colour, the light one first', async () => {
  const { lines } = await propertyLines(files, rows, onRow(0), 'text-colour');
  expect(lines).toMatchObject([
    { value: '#336644', confidence: 'HIGH' },
    { code: 'val Moss = Color(0xFF336644)', confidence: 'MEDIUM' },
    { value: '#99CCAA' },
  ]);
});

it('follows typography and a CompositionLocal to the lines that hold their values', async () => {
  expect((await propertyLines(files, rows, onRow(0), 'text-size')).lines[1].code).toBe(
    'fontSize = 22.sp,',
  );
  const { lines } = await propertyLines(files, rows, besideRow(3), 'padding');
  expect(lines.slice(0, 2)).toMatchObject([{ value: '14.dp', sharedBy: 2 }, { line: 11 }]);
});

it('marks the call where a missing setting would go, and is not sure of it', async () => {
  const { lines } = await propertyLines(files, rows, onRow(5), 'background');
  expect(lines[0]).toMatchObject({ absent: true, confidence: 'MEDIUM' });
});

it('gives the same lines for files with a BOM and CRLF', async () => {
  const saved = Object.entries(files).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  expect(await propertyLines(Object.fromEntries(saved), rows, onRow(0), 'text-colour')).toEqual(
    await propertyLines(files, rows, onRow(0), 'text-colour'),
  );
});

it('ends on variables and components that refer to each other', async () => {
  const ring = `import androidx.compose.material3.*
val a = if (x) b else c
val b = if (y) c else a
val c = if (z) a else b
@Composable fun One() { Two(); Two(); a; b }
@Composable fun Two() { One(); Text("Round and round", color = a); One() }`;
  const { lines } = await propertyLines(
    { 'Ring.kt': ring },
    ['Round and round'],
    onRow(0),
    'text-colour',
  );
  expect(lines[0].line).toBe(6);
});

it("puts a text's own colour before that of its style", async () => {
  const pay = {
    'Pay.kt': `@Composable
fun Pay() {
    Text("Pay for the ferns",
        style = TextStyle(color = Color.Red),
        color = Color.Blue)
}`,
  };
  const { lines } = await propertyLines(pay, ['Pay for the ferns'], onRow(0), 'text-colour');
  expect(lines[0]).toMatchObject({ line: 5, value: '#0000FF' });
});

it('gives the dark theme’s colour for a capture in dark mode', async () => {
  const { properties } = await locate(files, rows, onRow(0), { display: { dark: true } });
  expect(properties['text-colour'][0].value).toBe('#99CCAA');
});
