import { describe, expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { besideRow, locate, NOTES_PROJECT, onRow } from '../../../tests/support/projects';
import { SourceCandidate } from '../schema/source';
import { withFindings } from '../target/reliability';

const kotlin = (body, more = '') => ({
  'Screen.kt': `import androidx.compose.ui.*\n@Composable\nfun OrderScreen(order: Order) {\nText("Your order")\n${body}\nText("Thanks for shopping")\n}\n${more}`,
});
const between = (...rows) => ['Your order', ...rows, 'Thanks for shopping'];
const strings = (rows, folder = 'values') => ({
  [`res/${folder}/strings.xml`]: `<resources>\n${rows}\n</resources>`,
});

it('lets the rest of the screen choose between equal texts, and is sure without a tag', async () => {
  const { first, item, findings } = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save);
  expect(SourceCandidate.parse(first)).toMatchObject({
    repoFile: 'app/src/main/java/notes/Editor.kt',
    line: 13,
    confidence: 'HIGH',
    ranking: 1,
    evidenceStrength: 'STRONG',
    ownerComposable: 'EditorScreen',
    matchReasons: ['selected resolved stringResource', 'nearby text'],
    stale: false,
  });
  expect(withFindings(item, findings).targetReliability.confidence).toBe('HIGH');
});

it('is not sure of a text that two screens write and nothing else explains', async () => {
  const { first } = await locate(NOTES_PROJECT, ['Save'], onRow(0));
  expect(first.confidence).not.toBe('HIGH');
  expect(first.caution).toBeDefined();
});

describe('finds the line of', () => {
  it.each([
    ['a template', 'Text("${order.count} items for $name")', '3 items for Ada'],
    [
      'a template with a string in it',
      'Text("$n file${if (n == 1) "" else "s"} left")',
      '2 files left',
    ],
    ['a concatenation', 'Text("Total: " + order.total() + " euros")', 'Total: 12 euros'],
    ['a format call', 'Text("%.1f km away".format(order.distance))', '2.5 km away'],
    ['changed letter case', 'Text("Pay now".uppercase())', 'PAY NOW'],
    ['an escape', 'Text("Say \\"hi\\" \\u2192")', 'Say &quot;hi&quot; →'],
    ['a description', 'Icon(Icons.Add, contentDescription = "Add a note")', { desc: 'Add a note' }],
    ['a test tag', 'Box(Modifier.testTag("basket"))', { id: 'basket' }],
    ['a computed tag', 'Box(Modifier.testTag("comp:Line:${order.id}"))', { id: 'comp:Line:7' }],
    ['a text from run time', 'Text(order.customer)', 'Ada Lovelace'],
    [
      'a switch without a label',
      'Switch(checked = order.gift, onCheckedChange = {})',
      { checkable: true },
    ],
  ])('%s', async (_, line, row) => {
    expect((await locate(kotlin(`Spacer()\n${line}`), between(row), onRow(1))).text).toBe(line);
  });

  it.each([
    [
      'format arguments',
      '<string name="k">Hello %1$s, you\\\'re no. %2$d</string>',
      'stringResource(R.string.k, a, b)',
      "Hello Ada, you're no. 4",
    ],
    [
      'a plural',
      '<plurals name="k"><item quantity="one">%d pear</item><item quantity="other">%d pears</item></plurals>',
      'pluralStringResource(R.plurals.k, n, n)',
      '5 pears',
    ],
    [
      'an array',
      '<string-array name="k"><item>Small</item><item>@string/big</item></string-array>\n<string name="big">Large</string>',
      'stringArrayResource(R.array.k)[i]',
      'Large',
    ],
    [
      'markup',
      '<string name="k">Read <b>the terms</b> &amp; agree</string>',
      'stringResource(R.string.k)',
      'Read the terms &amp; agree',
    ],
  ])('a resource with %s', async (_, rows, call, shown) => {
    const files = { ...kotlin(`Text(order.id)\nText(${call})`), ...strings(rows) };
    expect(await locate(files, between(shown), onRow(1))).toMatchObject({
      text: `Text(${call})`,
      first: { confidence: 'HIGH' },
    });
  });

  it('a translation, whose wording is in that locale’s table', async () => {
    const files = {
      ...kotlin('Text(stringResource(R.string.pay))'),
      ...strings('<string name="pay">Pay</string>'),
      ...strings('<string name="pay">결제하기</string>', 'values-ko'),
    };
    const { text, surfaces } = await locate(files, between('결제하기'), onRow(1), {
      comment: '문구를 바꿔 주세요',
    });
    expect(text).toBe('Text(stringResource(R.string.pay))');
    expect(surfaces).toMatchObject([
      { role: 'COPY_OR_DATA', file: 'res/values-ko/strings.xml', line: 2 },
    ]);
  });

  it('the call that shows a constant, and a tag kept in one', async () => {
    const names = {
      'Names.kt': 'object Names {\nconst val PAY = "Pay now"\nconst val BOX = "basket"\n}',
    };
    const files = { ...kotlin('Text(Names.PAY)\nBox(Modifier.testTag(Names.BOX))'), ...names };
    const rows = between('Pay now', { id: 'basket' });
    expect((await locate(files, rows, onRow(1))).text).toBe('Text(Names.PAY)');
    expect((await locate(files, rows, onRow(2))).text).toBe('Box(Modifier.testTag(Names.BOX))');
  });

  it.each([
    [
      'an enum',
      'Text(order.state.label)',
      'enum class State(val label: String) {\nNEW("Just placed"),\nOUT("On its way"),\n}',
      'OUT("On its way"),',
    ],
    [
      'a when',
      'Text(name(order.state))',
      'fun name(s: Int) = when (s) {\n0 -> "Just placed"\nelse -> "On its way"\n}',
      'else -> "On its way"',
    ],
  ])('%s, and the call that shows it', async (_, call, more, datum) => {
    const { lines } = await locate(kotlin(call, more), between('On its way'), onRow(1));
    expect(lines.slice(0, 2).sort()).toEqual([datum, call].sort());
  });

  it('the composable that a convention tag names', async () => {
    const files = kotlin(
      'Basket()',
      '@Composable\nfun Basket() {\nBox(Modifier.testTag(tagOf(this)))\n}',
    );
    const { first } = await locate(files, between({ id: 'screen:Basket:root' }), onRow(1));
    expect(first.matchReasons).toContain('selected testTag convention composable');
    expect(first.ownerComposable).toBe('Basket');
  });

  it('a card, by the labels in it', async () => {
    const files = kotlin(
      'Card(onClick = open) {\nColumn {\nText("Delivery address")\nText(order.street)\n}\n}',
    );
    expect(
      (await locate(files, between(['Delivery address', 'Elm Road 4']), besideRow(1))).text,
    ).toBe('Card(onClick = open) {');
  });

  it('the caller that hands a value to a shared component', async () => {
    const shared =
      '@Composable\nfun Line(title: String, value: String) {\nText(title)\nText(value)\n}';
    const files = kotlin('Line("Buyer", order.buyer)\nLine("Seller", order.seller)', shared);
    expect((await locate(files, between('Buyer', 'Ada', 'Seller', 'Bob'), onRow(4))).text).toBe(
      'Line("Seller", order.seller)',
    );
  });

  it('each of two equal texts, in turn', async () => {
    const files = kotlin('Text("Change", a)\nText("Card")\nText("Change", b)');
    const rows = between('Change', 'Card', 'Change');
    expect((await locate(files, rows, onRow(1))).text).toBe('Text("Change", a)');
    expect((await locate(files, rows, onRow(3))).text).toBe('Text("Change", b)');
  });

  it('what an area covers, never surely', async () => {
    const { text, first } = await locate(
      kotlin('Text("Gift wrap")'),
      between('Gift wrap'),
      [0, 42, 320, 78],
    );
    expect([text, first.confidence, first.riskFlags]).toEqual([
      'Text("Gift wrap")',
      'LOW',
      ['AREA_SELECTION'],
    ]);
  });
});

it('lists the call sites of a shared component, the one on screen first', async () => {
  const more = '@Composable\nfun Help() {\nText("Need help with this?")\n}';
  const files = {
    ...kotlin('Help()', more),
    'A.kt': 'import compose\n@Composable\nfun AScreen() {\nHelp()\n}',
  };
  const { first } = await locate(files, between('Need help with this?'), onRow(1));
  expect(first.riskFlags).toEqual(['SHARED_COMPONENT']);
  expect(first.callSites).toMatchObject([
    { file: 'Screen.kt', line: 5, mostLikely: true },
    { file: 'A.kt', mostLikely: false },
  ]);
});

it('takes nothing from previews, comments, logs or comparisons', async () => {
  const more =
    '@Preview @Composable\nfun P() { Text("Ghost text") }\n/* a /* b */ Text("Ghost text") */';
  const files = kotlin(
    '// Text("Ghost text")\nLog.d(TAG, "Ghost text")\nif (x == "Ghost text") stop()',
    more,
  );
  expect((await locate(files, between('Ghost text'), onRow(1))).lines.join()).not.toContain(
    'Ghost',
  );
});

it('has no answer for system UI', async () => {
  const bar = between({ id: 'android:id/statusBarBackground' });
  expect((await locate(kotlin('Box()'), bar, onRow(1))).lines).toEqual([]);
  const packageName = 'com.google.android.permissioncontroller';
  expect(
    (await locate(kotlin('Text("Allow")'), ['Allow'], onRow(0), { packageName })).lines,
  ).toEqual([]);
});

it('puts the line that the reviewer marked first, also after it has moved', async () => {
  const excerpt = 'Button(onClick = {}) { Text(stringResource(R.string.save)) }';
  const confirmedSource = { file: 'app/src/main/java/notes/Account.kt', line: 99, excerpt };
  const { first, findings } = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save, {
    confirmedSource,
  });
  expect(first).toMatchObject({ file: confirmedSource.file, line: 5, confidence: 'HIGH' });
  expect(findings.sourceCandidates[1]).toMatchObject({ line: 13, confidence: 'LOW', ranking: 2 });
});
