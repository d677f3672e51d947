import { expect, it } from 'vitest';
import { DART } from '../languages/dart';
import { JAVA } from '../languages/java';
import { KOTLIN } from '../languages/kotlin';
import { script } from '../languages/script';
import { nodesOf } from './expression';
import { codeOf } from './expression-code';
import { parseExpressions } from './expression-parser';
import { tokenize } from './lexer';

const SYNTAX = { kotlin: KOTLIN, java: JAVA, dart: DART, script: script(true) };
const parse = (language, source) =>
  nodesOf(parseExpressions(tokenize(source, SYNTAX[language]), language));
const named = (nodes, name) => nodes.find((node) => node.name === name);

it.each([
  ['kotlin', 'val a = Modifier\n  .padding(top = 0.5f.dp)', 'Modifier.padding(top = 0.5f.dp)'],
  ['kotlin', 'val a = b?.c ?: d!!.e\n-1', 'b.c ?: d.e'],
  ['kotlin', 'val a: Color @Composable get() = if (dark) Ink else Paper', 'Ink or Paper'],
  [
    'kotlin',
    'val a by remember<Int> { when (b) { is C, D -> 1\n else -> 2 } }',
    'remember { 1 or 2 }',
  ],
  ['java', 'class A { static final int[] a = { R.id.b, (int) c }; }', '[R.id.b, c]'],
  ['java', 'class A { Map<B, C> a = new HashMap<>(x < y ? 1 : 2); }', 'HashMap(1 or 2)'],
  ['dart', 'final a = <Widget>[if (b) const Text("c"), ...d];', '[Text("c"), ...d]'],
  ['dart', 'class A { Color get a => switch (b) { B.c => red, _ => blue }; }', 'red or blue'],
  ['script', 'const a = <Row style={[s.row, { gap: 8 }]} />;', 'Row(style: [s.row, { gap: 8 }])'],
  ['script', 'const { b: a } = useTheme() as Theme;', 'useTheme().b'],
])('reads the value of a %s variable: %s', (language, source, code) => {
  expect(codeOf(named(parse(language, source), 'a').children[0], language)).toBe(code);
});

it.each([
  ['kotlin', 'fun Row.a(b: @Composable () -> Unit, c: Map<A, B> = none) {}'],
  ['java', 'class A { void a(final View b, Map<A, B> c) throws E {} }'],
  ['dart', 'class A { Widget a(void Function(int) b, {required this.c}) => b; }'],
  ['script', 'export default function a({ b, c = 1 }: Props): Element {}'],
])('reads the parameters of a %s function', (language, source) => {
  expect(named(parse(language, source), 'a').parameters.map(({ name }) => name)).toEqual([
    'b',
    'c',
  ]);
});

it('gives an argument the line of its label, and a link of a chain its own', () => {
  const nodes = parse('kotlin', 'Box(\n  modifier =\n    Modifier\n      .size(4.dp)\n) {\n}');
  expect(named(nodes, 'size')).toMatchObject({ label: 'modifier', labelLine: 2, line: 4 });
  expect(named(nodes, 'Box')).toMatchObject({ line: 1, endLine: 6 });
});

it('reads on after a half-edited line', () => {
  const nodes = parse('kotlin', 'fun a() {\n  Text(color = , size = 4.\n}\nfun b() { Icon(Home) }');
  expect(codeOf(named(nodes, 'Icon'), 'script')).toBe('Icon(Home)');
});

it.each(Object.keys(SYNTAX))('ends on %s that nests without limit', (language) => {
  for (const piece of ['(', 'a({', '!', 'if (a) ', 'class A {', '[', 'a = '])
    expect(parse(language, piece.repeat(20_000))[0].kind).toBe('block');
});
