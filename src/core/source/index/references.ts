import { present } from '../../lists';
import { isCapital, isConstant } from '../languages/words';
import { ANY } from '../syntax/outline';
import { mentionsOf, sharedPrefix } from './graph';
import type { OutlinedFile } from './read-project';
import { nameKey } from './spelling';
import { type Definition, type Texts, type Use } from './texts';

/** Why a place may not mean this definition of a key. */
export type Doubt = 'otherScope' | 'partialKey' | 'computedKey';

export interface Reference {
  use: Use;
  doubt?: Doubt;
}

const LOCALE = /^[a-z]{2}([-_]\w{2,4})?$|^translations?$/i;
/** The field that holds the text, where a row is an object. */
const TEXT_FIELD = /^(message|defaultMessage|string|value|translation|text)$/;
const MAX_ALIASES = 2;
const LEAST_TABLE_KEYS = 15;
const MAX_LANGUAGES = 8;
/** A property that one function gives more texts than this is a column of data, and no key. */
const MAX_TEXTS_OF_A_KEY = 3;

function moduleOf(path: string): string {
  return path.replace(/(^|\/)src\/.*/s, '/');
}

function constantUses({ file, entry: { key, owner } }: Definition, texts: Texts): Reference[] {
  const isCommon =
    file.outline.entries.length < LEAST_TABLE_KEYS &&
    texts.filesDefining(key).length > MAX_TEXTS_OF_A_KEY;
  const doubt = isCommon ? 'otherScope' : 'partialKey';
  return texts.references(key).flatMap((use): Reference[] => {
    const { qualifier, kind } = use.mention;
    if (!qualifier) return !owner || use.unit.file === file ? [{ use }] : [];
    if (qualifier === owner || kind === 'resource') return [{ use }];
    // The property of an instance: `words.title`.
    return !isCapital(qualifier) || !owner ? [{ use, doubt }] : [];
  });
}

/** Modules reuse keys such as `title`. Code means its own module's, if that has one. */
function androidUses({ file, entry: { key } }: Definition, texts: Texts, depth = 0): Reference[] {
  const modules = new Set(texts.filesDefining(key).map(({ path }) => moduleOf(path)));
  const own = moduleOf(file.path);
  const direct = texts
    .references(key)
    .filter(({ mention }) => mention.kind === 'resource' || key.startsWith('style/'))
    .filter(({ unit }) => /\.(kt|java|xml)$/.test(unit.file.path))
    .map((use): Reference => {
      const nearness = (module: string): number =>
        sharedPrefix(module, moduleOf(use.unit.file.path));
      const hasNearer = [...modules].some((module) => nearness(module) > nearness(own));
      return {
        use,
        doubt: hasNearer ? 'otherScope' : use.mention.qualifier ? 'partialKey' : undefined,
      };
    });
  // An array's item, a style's row or an alias refers to another string.
  const name = key.startsWith('android:')
    ? key.replace('android:', '@android:string/')
    : `@string/${key}`;
  const aliases = depth < MAX_ALIASES ? texts.written(name) : [];
  return [
    ...direct,
    ...aliases.flatMap((alias) => ('entry' in alias ? androidUses(alias, texts, depth + 1) : [])),
  ];
}

/** The places that name a key by members: `t.home.title`, or `home.title` after `home = t.home`. */
function memberUses(path: string[], file: OutlinedFile, texts: Texts): Reference[] {
  const isOwner = (name: string): boolean =>
    file.path.includes(name) || file.outline.units.some((unit) => unit.name === name);
  const parents = path.slice(0, -1).reverse().map(nameKey);
  return texts.referencesLike(path.at(-1) ?? '').flatMap((use): Reference[] => {
    const { qualifier = '', scope, kind } = use.mention;
    if (
      kind !== 'resource' &&
      isCapital(qualifier) &&
      !isConstant(use.mention.value) &&
      parents[0] !== nameKey(qualifier) &&
      !isOwner(qualifier)
    )
      return [];
    const owners = [qualifier, ...(scope?.split('.').reverse() ?? [])].map(nameKey);
    const agreed = parents.findIndex((parent, at) => parent !== owners[at]);
    if (parents.length === 0)
      return [{ use, doubt: kind === 'resource' ? undefined : 'partialKey' }];
    if (agreed < 0) return [{ use }];
    // Only a chain's first name can be a variable that stands for the rest of the key.
    if (agreed < owners.length - 1) return [];
    return [{ use, doubt: agreed > 0 ? 'partialKey' : 'otherScope' }];
  });
}

/** The places that write a key as a string, or name a constant that does. */
function writers(key: string, texts: Texts): Use[] {
  return texts.written(key).flatMap((source) => {
    if ('mention' in source) return [source];
    const isConstant = source.entry.kind === 'constant';
    return isConstant ? constantUses(source, texts).map(({ use }) => use) : [];
  });
}

/** The places that name a key by a string: whole, with a namespace, without a prefix, or computed. */
function stringUses(
  path: string[],
  namespaces: string[],
  isShared: boolean,
  texts: Texts,
): Reference[] {
  const key = path.join('.');
  // What a key leaves out must be said elsewhere in its file, as by `useTranslation('settings')`.
  const within = (written: string, scopes: string[]): Reference[] =>
    writers(written, texts).map((use) => {
      const isSaid = use.unit.file.outline.mentions.some(({ value }) => scopes.includes(value));
      return { use, doubt: isSaid || scopes.length === 0 ? undefined : 'otherScope' };
    });
  const parent = path.slice(0, -1).join('.');
  const prefix = /^.{3,}[._]/.exec(key)?.[0];
  return [
    ...namespaces.flatMap((name) => [
      ...within(`${name}:${key}`, []),
      ...within(`${name}.${key}`, []),
    ]),
    ...within(key, isShared ? namespaces : []),
    ...(parent ? within(key.replace('.', ':'), []) : []),
    ...path
      .slice(1, 4)
      .flatMap((_, n) => within(path.slice(n + 1).join('.'), [path.slice(0, n + 1).join('.')])),
    ...(prefix ? writers(prefix + ANY, texts) : []).map((use): Reference => ({
      use,
      doubt: 'computedKey',
    })),
  ];
}

/** A key of any table but Android's is named by a string, or by a generated member. */
function tableUses({ file, entry: { key } }: Definition, texts: Texts): Reference[] {
  const [folder = '', name = ''] = `/${file.path}`.split('/').slice(-2);
  const stem = name.split('.')[0] ?? '';
  const namespaces = [LOCALE.test(stem) ? folder : stem];
  const isShared =
    !LOCALE.test(stem) &&
    LOCALE.test(folder) &&
    texts.filesDefining(key).some(({ path }) => !path.endsWith(name));

  const whole = key.includes(' ') ? [key] : key.split('.');
  const paths = present([
    whole,
    whole.length > 1 && LOCALE.test(whole[0] ?? '') && whole.slice(1),
    whole.length > 1 && TEXT_FIELD.test(whole.at(-1) ?? '') && whole.slice(0, -1),
  ]);
  return paths
    .flatMap((path) => [
      ...stringUses(path, namespaces, isShared, texts),
      ...memberUses(path, file, texts),
      ...(path.length > 1 ? texts.referencesLike(path.join('_')).map((use) => ({ use })) : []),
    ])
    .filter(({ use: { unit } }) => !unit.file.path.endsWith('.xml'));
}

/** The places that name a table's key or a constant. */
export function referencesTo(definition: Definition, texts: Texts): Reference[] {
  if (definition.entry.kind === 'constant') return constantUses(definition, texts);
  const isAndroids = /\.(xml|gradle|kts)$/.test(definition.file.path);
  return isAndroids ? androidUses(definition, texts) : tableUses(definition, texts);
}

function keyOf({ unit, mention }: Use): string {
  return unit.graph.fieldOf(mention, unit) ?? unit.name;
}

function isRepeated(use: Use): boolean {
  const { unit, mention } = use;
  const key = keyOf(use);
  const alike = mentionsOf(unit).filter(
    (other) => other.kind === mention.kind && keyOf({ unit, mention: other }) === key,
  );
  return alike.length > MAX_TEXTS_OF_A_KEY;
}

/** Whether a text is a field of one of many records, as in a list of sample orders. */
export function isColumn(use: Use): boolean {
  return use.mention.maker !== undefined && isRepeated(use);
}

const tables = new WeakMap<OutlinedFile, boolean>();

/** Whether a file of code is little else than texts under many names. */
export function isTable(file: OutlinedFile): boolean {
  let verdict = tables.get(file);
  if (verdict === undefined) {
    const { units, mentions } = file.outline;
    const texts = mentions.filter(({ kind }) => kind === 'text');
    const keys = new Set(texts.map(({ field, unit }) => field ?? unit));
    const names = units.reduce((sum, { uses }) => sum + uses.length, 0);
    verdict =
      keys.size >= LEAST_TABLE_KEYS &&
      names < 2 * texts.length &&
      texts.length < MAX_LANGUAGES * keys.size;
    tables.set(file, verdict);
  }
  return verdict;
}

/** A text that code keeps under a name, as a table's row: a property, a getter or a map's value. */
export function asRow(use: Use): Definition | undefined {
  const { unit, mention } = use;
  if (unit.draws || mention.view || mention.channel || mention.isKey) return undefined;
  if (!mention.maker && isRepeated(use) && !isTable(unit.file)) return undefined;
  const { value: text, line } = mention;
  return { file: unit.file, entry: { kind: 'resource', key: keyOf(use), text, line } };
}
