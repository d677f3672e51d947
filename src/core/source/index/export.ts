import { distinct, groupBy, present } from '../../lists';
import type { SourceIndex } from '../../schema/source';
import { ANY, NUMBER, type Mention } from '../syntax/outline';
import { callsOf, type SourceUnit } from './graph';
import type { ProjectIndex } from './link';
import type { OutlinedFile } from './read-project';
import type { Texts } from './texts';

type IndexEntry = SourceIndex['entries'][number];
type Signal = [kind: IndexEntry['signals'][number]['kind'], value: string];

const ROLES = { button: 'Button', toggle: 'Switch', image: 'Image' } as Record<string, string>;

function printed(text: string): string {
  return text.replaceAll(ANY, '%s').replaceAll(NUMBER, '%d');
}

function mentionSignals({ kind, value, channel, call }: Mention, texts: Texts): Signal[] {
  if (kind === 'id' || (kind === 'text' && channel === 'tag')) {
    const tag = printed(value);
    return present<Signal>([
      ['TEST_TAG', tag],
      tag.startsWith('comp:') && ['STRICT_COMP_TEST_TAG', tag],
    ]);
  }
  if (kind === 'text') {
    const literal = channel || call >= 0 ? 'UI_TEXT' : 'ARBITRARY_STRING_LITERAL';
    return [[channel === 'description' ? 'CONTENT_DESCRIPTION' : literal, printed(value)]];
  }
  const rows = texts.definitions(value).filter(({ entry }) => entry.kind === 'resource');
  const row = rows.find(({ file }) => /\/values\/|[_/]en\./.test(file.path)) ?? rows[0];
  if (kind !== 'resource' || !row) return [];
  const text = printed(row.entry.text);
  return present<Signal>([
    ['STRING_RESOURCE', value],
    ['STRING_RESOURCE_RESOLVED', text],
    channel === 'description' && ['CONTENT_DESCRIPTION', text],
  ]);
}

function callSiteSignals(unit: SourceUnit): Signal[] {
  const sites = unit.usedBy.flatMap((caller) =>
    callsOf(caller)
      .filter(({ name }) => unit.draws && name === unit.name)
      .map(({ line }): Signal => [
        'SHARED_COMPONENT_CALL_SITE',
        `${caller.file.path}:${line}\t${caller.name}`,
      ]),
  );
  return sites.length < 2
    ? []
    : [['SHARED_COMPONENT', String(sites.length)], ...sites.slice(0, 10)];
}

function signalsOf(
  file: OutlinedFile,
  units: SourceUnit[],
  texts: Texts,
): { line: number; signal: Signal }[] {
  const { mentions, calls, entries } = file.outline;
  const owned = (line: number, unit: number, signals: Signal[]) => {
    const owner = units[unit];
    const named: Signal[] =
      owner?.draws && signals.length > 0 ? [['LAMBDA_OWNER_FUNCTION', owner.name]] : [];
    return [...signals, ...named].map((signal) => ({ line, signal }));
  };
  return [
    ...units.flatMap((unit, index) =>
      owned(
        unit.line,
        index,
        present<Signal>([
          unit.draws && ['COMPOSABLE_SYMBOL', unit.name],
          ...callSiteSignals(unit),
          /[a-z]Activity$/.test(unit.name) && ['ACTIVITY_NAME', unit.name],
        ]),
      ),
    ),
    ...mentions.flatMap((mention) =>
      owned(mention.line, mention.unit, mentionSignals(mention, texts)),
    ),
    ...calls.flatMap(({ line, unit, widget }) =>
      owned(line, unit, ROLES[widget] ? [['ROLE', ROLES[widget]]] : []),
    ),
    ...entries.flatMap(({ kind, key, text, line }) =>
      owned(
        line,
        -1,
        present<Signal>([
          kind === 'resource' && ['STRING_RESOURCE', key],
          kind !== 'value' && [
            kind === 'resource' ? 'UI_TEXT' : 'ARBITRARY_STRING_LITERAL',
            printed(text),
          ],
        ]),
      ),
    ),
  ];
}

/** Our index in FixThis's format: one entry for each line that says something. */
export async function exportIndex(
  { files, graph, texts }: ProjectIndex,
  linesOf: (path: string) => Promise<string[] | undefined>,
): Promise<SourceIndex> {
  const entries: IndexEntry[] = [];
  for (const file of files) {
    const units = graph.unitsOf(file);
    const byLine = [...groupBy(signalsOf(file, units, texts), ({ line }) => line)];
    const lines = byLine.length > 0 ? await linesOf(file.path) : undefined;
    for (const [line, found] of byLine.sort(([a], [b]) => a - b)) {
      const signals = [...new Map(found.map(({ signal }) => [signal.join(' '), signal])).values()];
      const values = (...kinds: Signal[0][]): string[] =>
        distinct(signals.filter(([kind]) => kinds.includes(kind)).map(([, value]) => value));
      entries.push({
        file: file.path,
        repoFile: file.path,
        line,
        excerpt: file.excerpts?.[line] ?? lines?.[line - 1]?.trim(),
        symbols: values('COMPOSABLE_SYMBOL'),
        text: values('UI_TEXT', 'STRING_RESOURCE_RESOLVED'),
        contentDescriptions: values('CONTENT_DESCRIPTION'),
        testTags: values('TEST_TAG', 'STRICT_COMP_TEST_TAG'),
        stringResources: values('STRING_RESOURCE'),
        roles: values('ROLE'),
        activityNames: values('ACTIVITY_NAME'),
        signals: signals.map(([kind, value]) => ({ kind, value, confidenceWeight: 1 })),
      });
    }
  }
  const sourceRoot = { kind: 'gradle-project', gradlePath: ':', projectDir: '' };
  return { schemaVersion: '1.3', sourceRoot, testTagConventions: [], entries };
}
