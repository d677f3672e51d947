import { expect, it } from 'vitest';
import { onRow } from '../../../../tests/support/projects';
import { itLeadsToTheLine, propertyLines } from '../../../../tests/support/property-cases';

const res = (path) => `app/src/main/res/${path}.xml`;
const files = {
  'app/src/main/AndroidManifest.xml':
    '<manifest><application android:theme="@style/App" /></manifest>',
  [res('values/styles')]: `<resources>
<style name="App"><item name="colorAccent">@color/moss</item></style>
<style name="Label">
  <item name="android:textSize">@dimen/label</item>
</style>
<style name="Label.Quiet"><item name="android:textColor">#777</item></style>
<color name="moss">#336644</color>
<dimen name="label">13sp</dimen>
</resources>`,
  [res('values-night/colors')]: '<resources><color name="moss">#99CCAA</color></resources>',
  [res('drawable/pill')]: `<selector>
<item android:state_pressed="true"><shape><solid android:color="#000" /></shape></item>
<item><shape>
  <solid android:color="#80FFFFFF" />
  <corners android:radius="9dp" />
</shape></item>
</selector>`,
  [res('layout/activity_order')]: `<LinearLayout android:orientation="vertical"
    android:paddingStart="18dp">
  <TextView android:id="@+id/title"
      android:text="Your order"
      android:textColor="?attr/colorAccent"
      android:layout_marginBottom="7dp" />
  <TextView android:id="@+id/due_date"
      style="@style/Label.Quiet" />
  <Button android:id="@+id/pay"
      android:layout_width="match_parent"
      android:layout_height="44dp"
      android:background="@drawable/pill"
      android:text="Pay by card" />
  <ImageView android:id="@+id/stamp"
      android:src="@drawable/blank" />
</LinearLayout>`,
  [res('menu/order')]: `<menu><item android:id="@+id/share" android:title="Share the order"
    android:icon="@drawable/send" /></menu>`,
  'app/src/main/java/OrderActivity.kt': `class OrderActivity : Activity() {
  private val binding by lazy { ActivityOrderBinding.inflate(layoutInflater) }
  fun onCreate() {
    menuInflater.inflate(R.menu.order, menu)
    binding.dueDate.text = "Due on " + order.date
    with(binding.stamp) { setImageResource(R.drawable.paid) }
    val button = findViewById<Button>(R.id.pay)
    button.setOnClickListener { pay() }
  }
  fun onOptionsItemSelected(item: MenuItem) = when (item.itemId) {
    R.id.share -> share()
    else -> false
  }
}`,
  'app/src/main/java/Footer.java': `class Footer {
  void fill(LinearLayout footer) {
    TextView note = new TextView(context);
    note.setText("Prices include tax");
    note.setTextColor(Color.GRAY);
    footer.addView(note, new LayoutParams(MATCH_PARENT, dp(30)));
  }
}`,
};
const id = (name) => `com.example.notes:id/${name}`;
const rows = [
  { text: 'Your order', id: id('title') },
  { text: 'Due on 3 May', id: id('due_date') },
  { view: 'Button', text: 'Pay by card', id: id('pay'), clickable: true },
  { view: 'ImageView', id: id('stamp') },
  { view: 'Button', desc: 'Share the order', id: id('share'), clickable: true },
  'Prices include tax',
];

itLeadsToTheLine(files, rows, [
  ['Rename to "Basket"', onRow(0), 'wording', 'android:text="Your order"'],
  ['The title should be black', onRow(0), 'text-colour', '?attr/colorAccent'],
  ['The title is too near the screen’s left edge', onRow(0), 'padding', 'paddingStart'],
  ['Add a gap above the date', onRow(1), 'gap', 'layout_marginBottom'],
  ['The date is too small', onRow(1), 'text-size', '@style/Label.Quiet'],
  ['It should say "Pay before"', onRow(1), 'wording', 'binding.dueDate.text'],
  ['Make the button taller', onRow(2), 'size', '44dp'],
  ['Make it green', onRow(2), 'background', '@drawable/pill'],
  ['Rounder corners', onRow(2), 'shape', 'android:radius'],
  ['Ask for confirmation first', onRow(2), 'action', 'setOnClickListener'],
  ['A tick would suit this better', onRow(3), 'icon', 'setImageResource'],
  ['Use the usual share icon', onRow(4), 'icon', '@drawable/send'],
  ['Tapping this should copy a link', onRow(4), 'action', 'R.id.share ->'],
  ['Too faint', onRow(5), 'text-colour', 'setTextColor'],
]);

it('follows a theme attribute to its colour, and lists the night one after it', async () => {
  const { lines } = await propertyLines(files, rows, onRow(0), 'text-colour');
  expect(lines.map(({ repoFile, value }) => [repoFile.split('/').at(-2), value])).toEqual([
    ['layout', '#336644'],
    ['values', '#336644'],
    ['values-night', '#99CCAA'],
  ]);
});

it('follows a style to its parent’s item, and on to the dimen', async () => {
  const { lines } = await propertyLines(files, rows, onRow(1), 'text-size');
  expect(lines.slice(0, 3).map(({ line, value }) => [line, value])).toEqual([
    [8, '13sp'],
    [4, '13sp'],
    [8, '13sp'],
  ]);
});

it('takes a selector’s resting state as the background', async () => {
  const { lines } = await propertyLines(files, rows, onRow(2), 'background');
  expect(lines[1]).toMatchObject({ line: 4, value: '#FFFFFF at 50%' });
});
