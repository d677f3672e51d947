import { expect, it } from 'vitest';
import { besideRow, onRow } from '../../../../tests/support/projects';
import { itLeadsToTheLine, propertyLines } from '../../../../tests/support/property-cases';

const files = {
  'package.json': '{ "dependencies": { "react-native": "*" } }',
  'src/theme/colors.ts': `export const colors = {
  moss: '#336644',
  paper: 'rgba(255, 255, 255, 0.5)',
};`,
  'src/theme/index.ts': "export * from './colors';",
  'src/Row.styles.ts': `export default StyleSheet.create({
  row: {
    flexDirection: 'row',
    paddingVertical: 9,
    borderRadius: 6,
  },
  label: { marginLeft: 5 },
});`,
  'src/Row.tsx': `import styles from './Row.styles';
export const Row = memo(({ label, icon, onPress, style }: Props) => {
  const theme = useTheme();
  return (
    <Pressable onPress={onPress} style={[styles.row, { backgroundColor: theme.colors.paper }, style]}>
      <Ionicons name={icon} size={18} />
      <Text style={styles.label}>{label}</Text>
    </Pressable>
  );
});`,
  'src/Shop.tsx': `import { colors } from '@/theme';
import { Row } from './Row';
const Note = styled.Text\`
  color: #777;
  font-size: 11px;
\`;
export default function ShopScreen() {
  return (
    <View>
      <Text style={styles.title}>Plants for shade</Text>
      <Row
        label="Gift cards"
        icon="gift"
        onPress={() => open('gifts')}
      />
      <Note>Prices include tax</Note>
      <Text className="mt-2 text-lg">Frost tonight</Text>
    </View>
  );
}
const styles = StyleSheet.create({
  title: {
    color: colors.moss,
    fontSize: 22,
    marginBottom: 14,
  },
});`,
};
const rows = ['Plants for shade', ['Gift cards'], 'Prices include tax', 'Frost tonight'];

itLeadsToTheLine(files, rows, [
  ['Darker, please', onRow(0), 'text-colour', 'color: colors.moss'],
  ['The title is huge', onRow(0), 'text-size', 'fontSize: 22'],
  ['Less space below the title', onRow(0), 'gap', 'marginBottom: 14'],
  ['The label touches the icon', onRow(1), 'gap', 'marginLeft: 5'],
  ['Use a ribbon icon', onRow(1), 'icon', 'icon="gift"'],
  ['Make the icon bigger', onRow(1), 'size', 'size={18}'],
  ['More padding', besideRow(1), 'padding', 'paddingVertical: 9'],
  ['Rounder corners', besideRow(1), 'shape', 'borderRadius: 6'],
  ['A solid background', besideRow(1), 'background', 'theme.colors.paper'],
  ['Tapping it should open the vouchers', besideRow(1), 'action', "open('gifts')"],
  ['Too small to read', onRow(2), 'text-size', 'font-size: 11px'],
  ['A bigger font', onRow(3), 'text-size', 'text-lg'],
]);

it('follows a token through an alias and an index file', async () => {
  const { lines } = await propertyLines(files, rows, onRow(0), 'text-colour');
  expect(lines[1]).toMatchObject({ repoFile: 'src/theme/colors.ts', line: 2, value: '#336644' });
});

it('finds a token that comes through a hook by its name in the theme’s files', async () => {
  const { lines } = await propertyLines(files, rows, besideRow(1), 'background');
  expect(lines[1]).toMatchObject({ line: 3, value: '#FFFFFF at 50%' });
});
