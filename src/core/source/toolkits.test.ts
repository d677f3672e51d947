import { describe, expect, it } from 'vitest';
import { besideRow, locate, onRow } from '../../../tests/support/projects';

describe('views', () => {
  const id = (name) => `com.example.notes:id/${name}`;
  const files = {
    'res/layout/order.xml': `<LinearLayout>
<TextView android:id="@+id/title" android:text="Your order"
  android:textColor="@color/brand" />
<TextView android:id="@+id/total" tools:text="Only in the editor" />
<include layout="@layout/footer" />
</LinearLayout>`,
    'res/layout/account.xml': '<TextView android:id="@+id/title" android:text="Account" />',
    'res/layout/footer.xml': '<Button\n  android:text="@string/pay" />',
    'res/menu/main.xml':
      '<menu>\n<item android:id="@+id/share" android:title="Share it" />\n</menu>',
    'res/xml/settings.xml':
      '<PreferenceScreen>\n<SwitchPreference app:title="Dark theme" app:summary="Easier at night" />\n</PreferenceScreen>',
    'res/navigation/graph.xml':
      '<navigation>\n<fragment android:label="Past orders" />\n</navigation>',
    'res/values/all.xml':
      '<resources>\n<string name="pay">Pay</string>\n<color name="brand">#24a</color>\n</resources>',
    'OrderActivity.java': `class OrderActivity extends Activity {
  @Override protected void onCreate(Bundle b) {
    setContentView(R.layout.order);
    total.setText("Total: " + order.sum() + " euros");
    TextView hint = new TextView(this);
    hint.setText("Tap to pay");
  }
}`,
  };
  const rows = [
    { text: 'Your order', id: id('title') },
    { text: 'Total: 12 euros', id: id('total') },
    { view: 'Button', text: 'PAY', clickable: true },
    'Tap to pay',
    'Share it',
    'Easier at night',
    'Past orders',
    'Only in the editor',
  ];

  it.each([
    [0, 'res/layout/order.xml', 2],
    [2, 'res/layout/footer.xml', 1],
    [3, 'OrderActivity.java', 6],
    [4, 'res/menu/main.xml', 2],
    [5, 'res/xml/settings.xml', 2],
    [6, 'res/navigation/graph.xml', 2],
  ])('finds row %i in %s', async (row, file, line) => {
    expect((await locate(files, rows, onRow(row))).first).toMatchObject({ file, line });
  });

  it('gives a view by its id, and then the code that sets its text', async () => {
    expect((await locate(files, rows, onRow(1))).lines.slice(0, 2)).toEqual([
      expect.stringContaining('@+id/total'),
      expect.stringContaining('setText("Total'),
    ]);
  });

  it('matches no tools: attribute', async () => {
    expect((await locate(files, rows, onRow(7))).first?.matchedTerms ?? []).toEqual([]);
  });

  it('leads a colour request to the attribute and its colour', async () => {
    const { surfaces } = await locate(files, rows, onRow(0), { comment: 'Make it red' });
    expect(surfaces).toMatchObject([
      { kind: 'TEXT_COLOR', line: 3 },
      { file: 'res/values/all.xml', line: 3 },
    ]);
  });
});

describe('Flutter', () => {
  const files = {
    'lib/l10n/app_de.arb': `{
"title": "Dein Korb", "@title": { "description": "Gift wrap" },
"count": "{n, plural, =0{Leer} other{{n} Artikel}}"
}`,
    'lib/cart.dart': `class Cart extends StatefulWidget { const Cart({super.key}); }
class _CartState extends State<Cart> {
  @override
  Widget build(BuildContext context) {
    return Column(children: [
      Text(AppLocalizations.of(context)!.title),
      Text(l10n.count(items.length)),
      Text('Ships in '
          '\${days} days'),
      _Line(label: 'Buyer', value: order.buyer),
      IconButton(tooltip: 'Empty the cart', onPressed: clear, icon: Icon(Icons.delete)),
    ]);
  }
}
class _Line extends StatelessWidget {
  const _Line({required this.label, required this.value});
  Widget build(BuildContext context) => Row(children: [Text(label), Text(value)]);
}`,
  };
  const rows = ['Dein Korb', '3 Artikel', 'Ships in 2 days', 'Buyer', 'Ada', 'Empty the cart'].map(
    (desc) => ({ desc }),
  );

  it.each([
    [0, 6],
    [1, 7],
    [2, 8],
    [3, 10],
    [4, 10],
    [5, 11],
  ])('finds row %i on line %i', async (row, line) => {
    expect((await locate(files, rows, onRow(row))).first).toMatchObject({
      file: 'lib/cart.dart',
      line,
    });
  });
});

describe('React Native', () => {
  const files = {
    'package.json': '{ "dependencies": { "react-native": "*" } }',
    'src/locales/fr.json':
      '{ "cart": {\n"title": "Panier",\n"items_other": "{{count}} articles" } }',
    'src/strings.ts': 'export const strings = {\n  help: "Need a hand?",\n};',
    'src/Cart.tsx': `const quote = /["'<]/; const same = <T,>(x: T) => x;
export default function Cart({ order }: Props) {
  const [note] = useState<string>('');
  return (
    <View>
      <Text style={styles.title}>{t('cart.title')}</Text>
      <Text>{t('cart.items', { count: order.size < 2 ? 1 : 2 })}</Text>
      <Text>
        It's due in {order.days} days &amp; <Text style={styles.bold}>free</Text>
      </Text>
      <Text>{order.buyer}</Text>
      <Text>{strings.help}</Text>
      <Pressable testID="pay" onPress={pay}>
        <Text>{\`Pay \${order.total} now\`}</Text>
      </Pressable>
      <Image accessibilityLabel="Shop logo" source={logo} />
    </View>
  );
}
const styles = StyleSheet.create({
  bold: { fontWeight: '700' },
  title: { color: '#24a' },
});`,
  };
  const rows = [
    'Panier',
    '3 articles',
    "It's due in 2 days &amp; free",
    'Ada',
    'Need a hand?',
    ['Pay 12 now'],
    { desc: 'Shop logo' },
  ];

  it.each([
    [0, 6],
    [1, 7],
    [2, 9],
    [3, 11],
    [4, 12],
    [5, 14],
    [6, 16],
  ])('finds row %i on line %i', async (row, line) => {
    expect((await locate(files, rows, onRow(row))).first).toMatchObject({
      file: 'src/Cart.tsx',
      line,
    });
  });

  it('reads an element with type arguments', async () => {
    const list = `export const List = () => (
<View><FlatList<Row<Order>> data={rows} />
<Text>That's all for today</Text></View>);`;
    const { first } = await locate({ 'List.tsx': list }, ["That's all for today"], onRow(0));
    expect(first).toMatchObject({ line: 3, matchedTerms: ["That's all for today"] });
  });

  it('finds a pressable beside its label, and by its testID', async () => {
    expect((await locate(files, rows, besideRow(5))).first.line).toBe(13);
    expect((await locate(files, [{ id: 'pay', clickable: true }], onRow(0))).first.line).toBe(13);
  });

  it('leads a colour request to the style, and a wording request to the table', async () => {
    const surfaces = async (comment) =>
      (await locate(files, rows, onRow(0), { comment })).surfaces.map(({ text }) => text);
    expect((await surfaces('Darker, please'))[0]).toBe("title: { color: '#24a' },");
    expect(await surfaces('Rename it')).toEqual(['"title": "Panier",']);
  });
});
