import { expect, it } from 'vitest';
import { onRow } from '../../../../tests/support/projects';
import { itLeadsToTheLine, propertyLines } from '../../../../tests/support/property-cases';

const files = {
  'lib/theme.dart': `class Palette {
  static const moss = Color(0xFF336644);
}
class Gaps { static const double md = 12; }
final light = ThemeData(
  textTheme: const TextTheme(
    titleLarge: TextStyle(fontSize: 21),
  ),
);`,
  'lib/kinds.dart': `const kinds = <(String, IconData)>[
  ('Ferns and mosses', Icons.grass),
  ('Indoor palms', Icons.park),
];`,
  'lib/shop.dart': `import 'theme.dart';
import 'kinds.dart';
class ShopPage extends StatelessWidget {
  Widget build(BuildContext context) {
    final theme = Theme.of(context);
    return Column(children: [
      Text(
        'Plants for shade',
        style: theme.textTheme.titleLarge?.copyWith(
          color: Palette.moss,
        ),
      ),
      const SizedBox(height: Gaps.md),
      Wrap(
        spacing: 6,
        children: [for (final kind in kinds) _Tag(label: kind.$1, icon: kind.$2)],
      ),
      _buildPay(context),
    ]);
  }
  Widget _buildPay(BuildContext context) => SizedBox(
    height: 52,
    child: FilledButton(
      onPressed: () => pay(context),
      style: FilledButton.styleFrom(
        backgroundColor: Colors.teal,
      ),
      child: const Text('Pay for the basket'),
    ),
  );
}
class _Tag extends StatefulWidget {
  const _Tag({required this.label, required this.icon, this.radius = 8});
  final String label;
  final IconData icon;
  final double radius;
  State<_Tag> createState() => _TagState();
}
class _TagState extends State<_Tag> {
  Widget build(BuildContext context) => InkWell(
    onTap: toggle,
    child: Container(
      padding: const EdgeInsets.symmetric(
        horizontal: 10,
        vertical: 4,
      ),
      decoration: BoxDecoration(
        borderRadius: BorderRadius.circular(widget.radius),
        border: Border.all(width: 2),
      ),
      child: Row(children: [Icon(widget.icon), Text(widget.label)]),
    ),
  );
}`,
};
const button = (desc) => ({ desc, clickable: true });
const rows = [
  { desc: 'Plants for shade' },
  button('Ferns and mosses'),
  button('Indoor palms'),
  button('Pay for the basket'),
];

itLeadsToTheLine(files, rows, [
  ['Darker, please', onRow(0), 'text-colour', 'Palette.moss'],
  ['The heading could be bigger', onRow(0), 'text-size', 'textTheme.titleLarge'],
  ['More room under the heading', onRow(0), 'gap', 'Gaps.md'],
  ['Spread these chips out', onRow(1), 'gap', 'spacing: 6'],
  ['More padding at the top and bottom', onRow(1), 'padding', 'vertical: 4'],
  ['A thinner border', onRow(1), 'shape', 'Border.all'],
  ['Give the chip a grey background', onRow(1), 'background', 'BoxDecoration('],
  ['Use a palm tree icon', onRow(2), 'icon', 'Icons.park'],
  ['The button is too tall', onRow(3), 'size', 'height: 52'],
  ['Make this green', onRow(3), 'background', 'Colors.teal'],
  ['It should open the receipt', onRow(3), 'action', 'onPressed'],
]);

it('follows the text theme to the line of its size', async () => {
  const { lines } = await propertyLines(files, rows, onRow(0), 'text-size');
  expect(lines[1]).toMatchObject({ repoFile: 'lib/theme.dart', line: 7, value: '21' });
});

it('follows a widget’s field to its constructor’s default', async () => {
  const { lines } = await propertyLines(files, rows, onRow(1), 'shape');
  expect(lines.slice(0, 2)).toMatchObject([{ value: 'BorderRadius.circular(8)' }, { line: 33 }]);
});
