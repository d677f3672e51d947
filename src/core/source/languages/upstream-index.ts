import { InputError, messageOf } from '../../errors';
import { groupBy } from '../../lists';
import { firstProblem } from '../../schema/fields';
import { SourceIndex } from '../../schema/source';
import { ANY, emptyOutline, type Channel, type Mention, type Outline } from '../syntax/outline';
import { withFormatHoles } from '../syntax/placeholders';
import { widgetOf } from './widgets';

type IndexEntry = SourceIndex['entries'][number];

const LONGEST_FILE_PATH = 4096;

function parse(source: string): SourceIndex {
  let json: unknown;
  try {
    json = JSON.parse(source);
  } catch (error) {
    throw new InputError(`it is not valid JSON: ${messageOf(error)}`);
  }
  const result = SourceIndex.safeParse(json);
  if (!result.success)
    throw new InputError(`it is no FixThis source index: ${firstProblem(result.error)}`);
  if (result.data.entries.length === 0) throw new InputError('it has no entries');
  return result.data;
}

function signals(entry: IndexEntry, ...kinds: string[]): string[] {
  return entry.signals.filter(({ kind }) => kinds.includes(kind)).map(({ value }) => value);
}

function withHoles(text: string): string {
  return withFormatHoles(text.replace(/\$\{[^{}]*\}|\$[A-Za-z_]\w*(?<!\d\$[sdf])/g, ANY));
}

function outlineOf(path: string, entries: IndexEntry[]): Outline {
  const outline = emptyOutline();
  const { units, calls, mentions } = outline;
  for (const entry of entries) {
    const { line = 1, excerpt = '', stringResources } = entry;
    const texts = [...entry.text, ...signals(entry, 'UI_TEXT', 'STRING_RESOURCE_RESOLVED')];
    const [key] = stringResources;
    if (path.endsWith('.xml') && key) {
      outline.entries.push({ kind: 'resource', key, text: withFormatHoles(texts[0] ?? ''), line });
      continue;
    }

    const name =
      signals(entry, 'LAMBDA_OWNER_FUNCTION', 'COMPOSABLE_SYMBOL')[0] ?? entry.symbols[0] ?? '';
    if (units.at(-1)?.name !== name)
      units.push({ name, draws: name !== '', line, parameters: [], uses: [] });
    const unit = units.length - 1;
    const callee = /^([A-Z]\w*) ?[({]/.exec(excerpt)?.[1];
    if (callee) {
      const widget = widgetOf(callee);
      calls.push({
        name: callee,
        widget,
        clickable: widget === 'button',
        line,
        unit,
        parent: -1,
        args: [],
      });
      units[unit]?.uses.push(callee);
    }

    const described = [...entry.contentDescriptions, ...signals(entry, 'CONTENT_DESCRIPTION')];
    const add = (kind: Mention['kind'], values: string[], channel?: Channel): void => {
      for (const value of new Set(values)) {
        const call = callee ? calls.length - 1 : -1;
        mentions.push({ kind, value: withHoles(value), channel, line, unit, call, arg: 0 });
      }
    };
    add(
      'text',
      [...texts, ...signals(entry, 'ARBITRARY_STRING_LITERAL')].filter(
        (text) => !described.includes(text),
      ),
    );
    add('text', described, 'description');
    add('text', [...entry.testTags, ...signals(entry, 'TEST_TAG', 'STRICT_COMP_TEST_TAG')], 'tag');
    add('resource', [...stringResources, ...signals(entry, 'STRING_RESOURCE')]);
  }
  return outline;
}

function checkedPath(path: string): string {
  if (path.length > LONGEST_FILE_PATH)
    throw new InputError('it names a path that no file can have');
  return path;
}

/** FixThis's `fixthis-source-index.json`. It lists lines without their nesting, so it ranks less well. */
export function readUpstreamIndex(source: string): Outline {
  const { entries, sourceRoot } = parse(source);
  const folder = sourceRoot?.projectDir ? `${sourceRoot.projectDir}/` : '';
  const described = [...groupBy(entries, (entry) => entry.repoFile ?? folder + entry.file)].map(
    ([path, own]) => ({
      path: checkedPath(path),
      outline: outlineOf(
        path,
        own.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)),
      ),
      excerpts: Object.fromEntries(
        own.flatMap(({ line, excerpt }) => (line && excerpt ? [[line, excerpt]] : [])),
      ),
    }),
  );
  return { ...emptyOutline(), described };
}
