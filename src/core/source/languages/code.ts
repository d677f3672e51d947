import { emptyOutline, type Call, type Outline } from '../syntax/outline';
import { BodyReader, type Dialect } from './body';
import { readCodeTable } from './code-table';
import { membersOf, type Member, type Splitter } from './members';
import { withFormatHoles } from '../syntax/placeholders';
import { tokenize, type Syntax } from '../syntax/lexer';
import { STRING, type Tokens } from '../syntax/tokens';

/** All that sets one programming language apart. */
export interface CodeLanguage extends Syntax, Dialect {
  split: Splitter;
  importsOf(source: string, path: string): string[];
  /** Whether a file may call components. In any other, only the toolkit's widgets are calls. */
  hasComponents(source: string): boolean;
  /** Whether a member builds user interface, where its declaration says so. */
  draws(member: Member): boolean;
  /** The name that other code calls a member by, and further parameters that it has. */
  identify?(member: Member, tokens: Tokens): { name: string; parameters: string[] } | undefined;
}

const TABLE_FILE =
  /(^|\/)(l10n|i18n|locales?|translations?|lang(uages?)?)\/([a-z]{2}([-_]\w\w)?\/)?[^/]*$|(strings?|localizations?|translations?|l10n|i18n)(_?[a-z]{2})?\.\w+$/i;
const GENERATED =
  /generated[^]{0,200}do not (edit|modify)|do not (edit|modify)[^]{0,200}generated/i;

function parametersOf(tokens: Tokens, { at, end }: Member): string[] {
  let open = at + 1;
  while (open < Math.min(end, at + 16) && tokens.code(open) !== '(') open++;
  if (tokens.code(open) !== '(') return [];
  // A component may be wrapped: `memo(({ title }) => …)`, `forwardRef(function Row(props) {…})`.
  if (tokens.code(open + 1) === '(') open++;
  else if (tokens.code(open + 1) === 'function') open += tokens.word(open + 2) ? 3 : 2;
  const names: string[] = [];
  // The last word before a type mark, a default value or a comma, in any of our languages.
  let named = false;
  for (let next = open + 1, close = tokens.after(open); next < close; next++) {
    const code = tokens.code(next);
    const ends = code === ',' || code === '}' || next === close - 1;
    if (!named && (ends || code === ':' || code === '=') && tokens.word(next - 1)) {
      names.push(tokens.word(next - 1));
      named = true;
    }
    if (code === ',') named = false;
    else if (code === '(' || code === '[' || (code === '{' && named)) next = tokens.after(next) - 1;
  }
  return names;
}

/** The position of the string in `NAME = "text"`, if that is all of the member. */
function constantAt(tokens: Tokens, { kind, at, end }: Member): number | undefined {
  if (kind !== 'value') return undefined;
  for (let next = at + 1; next < Math.min(end, at + 8); next++) {
    if (tokens.kinds[next] !== STRING) continue;
    const assigned = tokens.code(next - 1) === '=' || tokens.code(next - 1) === '=>';
    const ends = next + 1 >= end || tokens.word(next + 1) || tokens.code(next + 1) === ';';
    return assigned && ends ? next : undefined;
  }
  return undefined;
}

/** Each style of `StyleSheet.create({…})`, so that a request about looks can lead to it. */
function readStyleSheet(tokens: Tokens, { name: owner, at }: Member, outline: Outline): void {
  if (tokens.code(at + 2) !== 'StyleSheet') return;
  for (let next = at + 7; next < tokens.after(at + 6); next = tokens.after(next)) {
    if (tokens.code(next + 1) !== ':') continue;
    outline.entries.push({
      kind: 'value',
      key: tokens.word(next),
      owner,
      text: '',
      line: tokens.line(next),
    });
  }
}

function isPreview(annotation: string): boolean {
  return annotation.includes('Preview');
}

function hasWidget(calls: Call[], from: number): boolean {
  for (let at = from; at < calls.length; at++) if (calls[at]?.widget !== 'other') return true;
  return false;
}

export function readCode(path: string, source: string, language: CodeLanguage): Outline {
  const isTable = TABLE_FILE.test(path);
  if (!isTable && GENERATED.test(source.slice(0, 500))) return emptyOutline();
  const tokens = tokenize(source, language);
  const outline = emptyOutline();
  if (!tokens.balanced)
    outline.problem = 'Its brackets or quotes do not match, so it was read in part.';
  outline.imports = language.importsOf(source, path);
  const members = membersOf(tokens, language.split);
  const hasComponents = language.hasComponents(source);
  const reader = new BodyReader(tokens, outline, language, hasComponents);

  for (const member of members) {
    const { owner, annotations, at, end } = member;
    if (annotations.some(isPreview) || at >= end) continue;
    const constant = constantAt(tokens, member);
    if (constant !== undefined) {
      const text = withFormatHoles(tokens.value(constant));
      outline.entries.push({
        kind: 'constant',
        key: member.name,
        owner,
        text,
        line: tokens.line(constant),
      });
      continue;
    }
    readStyleSheet(tokens, member, outline);
    const { name, parameters } = language.identify?.(member, tokens) ?? {
      name: member.name,
      parameters: [],
    };
    const firstCall = outline.calls.length;
    // Reading starts after the name, so that a declaration is no call.
    const uses = reader.read(outline.units.length, member.kind === 'value' ? at : at + 1, end);
    const draws = (hasComponents && language.draws(member)) || hasWidget(outline.calls, firstCall);
    outline.units.push({
      name,
      owner,
      draws,
      line: tokens.line(at),
      parameters:
        draws || member.kind === 'class' || name === owner
          ? parametersOf(tokens, member).concat(parameters)
          : parameters,
      uses,
    });
  }

  if (!isTable) return outline;
  const keys =
    outline.entries.length + outline.mentions.filter(({ kind }) => kind === 'text').length;
  const names = outline.mentions.filter(({ kind }) => kind === 'resource').length;
  // A file of that name may also draw, or only choose among the rows of another table.
  if (names > keys || outline.calls.some((call) => call.widget === 'text')) return outline;
  return readCodeTable(tokens, outline);
}
