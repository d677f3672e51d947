import { decodeEntities } from '../../entities';
import { ANY, emptyOutline, type Entry, type Mention, type Outline } from '../syntax/outline';
import { MAX_TEXT, unescape, withFormatHoles } from '../syntax/placeholders';
import { SINKS } from './widgets';
import { asCallee } from './words';
import { walkXml, type Element } from './xml';

const TEXT_ATTRIBUTE =
  /^(text|hint|contentDescription|title\w*|subtitle|summary\w*|label|description|text(On|Off)|\w+(Text|Hint|Title|Label|Message|Description|_(text|title|label))|entries|prompt)$/;
const KEY_ATTRIBUTE = /^(key|defaultValue|entryValues|dependency|tag|transitionName)$/;
const DESTINATION = /^(activity|fragment|dialog)$/;

function valueOf({ attributes }: Element, name: string): string {
  return attributes.find((attribute) => attribute.name === name)?.value ?? '';
}

/** What one attribute mentions. The layouts and classes that it names go into `uses`. */
function mentionsIn(
  name: string,
  value: string,
  uses: string[],
): Pick<Mention, 'kind' | 'value'>[] {
  if (!value.startsWith('@')) {
    if ((name === 'name' || name === 'fragment' || name === 'class') && value.includes('.'))
      uses.push(value.split(/[.$]/).at(-1) ?? value);
    const isText = value && !value.startsWith('?') && TEXT_ATTRIBUTE.test(name);
    return isText ? [{ kind: 'text', value: unescape(value.slice(0, MAX_TEXT)) }] : [];
  }
  const mentions: Pick<Mention, 'kind' | 'value'>[] = [];
  for (const [, android = '', type, key = ''] of value.matchAll(
    /@\+?(android:)?(\w+)\/([\w.]+)/g,
  )) {
    const plainKey = android + key.replaceAll('.', '_');
    if (type === 'id' && name === 'id') mentions.push({ kind: 'id', value: android + key });
    else if (type === 'string' || type === 'plurals' || type === 'array')
      mentions.push({ kind: 'resource', value: plainKey });
    else if (name === 'style') mentions.push({ kind: 'name', value: `style/${plainKey}` });
    else if (type !== 'id' && !android) uses.push(`${type}/${key}`);
  }
  return mentions;
}

/** A layout, menu, navigation graph, preference screen or manifest. @param name as `layout/main` */
export function readLayout(name: string, source: string): Outline {
  const outline = emptyOutline();
  const { units, calls, mentions } = outline;
  const listsScreens = name === 'manifest' || name.startsWith('navigation/');
  const open: number[] = [];
  units.push({ name, draws: true, line: 1, parameters: [], uses: [] });

  outline.problem = walkXml(source, {
    open(element) {
      const { name: tag, line, attributes } = element;
      const view =
        tag === 'include' ? valueOf(element, 'layout').slice(1) : (tag.split('.').at(-1) ?? tag);
      const widget = tag === 'item' ? 'button' : asCallee(view).widget;
      const clickable =
        widget === 'button' ||
        /Preference(Compat|Screen)?$/.test(view) ||
        valueOf(element, 'clickable') === 'true' ||
        valueOf(element, 'onClick') !== '';
      const parent = open.at(-1) ?? -1;
      const hidden =
        calls[parent]?.hidden || /^(gone|invisible)$/.test(valueOf(element, 'visibility'));
      const args = attributes.map(({ name, value, line }) => {
        return { name, line, fixed: !value.startsWith('@{'), code: value.slice(0, 80) };
      });

      // A screen's label is on view with that screen, and not with the others in the file.
      const screen = listsScreens && DESTINATION.test(tag) ? valueOf(element, 'name') : '';
      if (screen) {
        const partOf = screen.split(/[.$]/).at(-1);
        units.push({
          name: `${name}/${partOf}`,
          partOf,
          draws: true,
          line,
          parameters: [],
          uses: [],
        });
      }
      const unit = screen ? units.length - 1 : (calls[parent]?.unit ?? 0);
      const uses = screen ? [] : (units[unit]?.uses ?? []);
      const call = calls.length;
      calls.push({
        name: view,
        widget,
        clickable,
        hidden: hidden || undefined,
        line,
        unit,
        parent,
        args,
      });
      open.push(call);
      if (tag.includes('.')) uses.push(view);

      attributes.forEach(({ name, value }, arg) => {
        for (const { kind, value: key } of mentionsIn(name, value, uses)) {
          const { channel, role } =
            SINKS.get(listsScreens && name === 'label' ? 'title' : name) ?? {};
          const isKey = KEY_ATTRIBUTE.test(name) || undefined;
          mentions.push({ kind, value: key, channel, role, isKey, line, unit, call, arg });
        }
      });
    },
    close: () => open.pop(),
  });
  return outline;
}

const VALUE_KINDS = new Map<string, Entry['kind']>([
  ['string', 'resource'],
  ['plurals', 'resource'],
  ['plural', 'resource'],
  ['string-array', 'resource'],
  ['array', 'resource'],
  ['color', 'value'],
  ['dimen', 'value'],
  ['style', 'value'],
]);
const STYLED_TEXT = /^(text|hint|contentDescription)$/;

/** Unescaped quotes only keep spaces, markup inside CDATA is not shown, and a DOCTYPE's entity is a hole. */
function shownText(written: string): string {
  const text = decodeEntities(written.slice(0, MAX_TEXT))
    .replace(/<\/?[a-z][^<>]*>|(?<!\\)"/g, '')
    .replace(/&\w+;/g, ANY);
  return withFormatHoles(unescape(text)).trim();
}

/** A file in `res/values*`, or the like of Compose Multiplatform and moko. */
export function readValues(source: string): Outline {
  const outline = emptyOutline();
  const { entries } = outline;
  let key = '';
  let kind: Entry['kind'] | undefined;
  let text = '';
  let line = 0;
  /** The attribute that a style's row sets. */
  let sets: string | undefined;

  outline.problem = walkXml(source, {
    open(element) {
      const declared = VALUE_KINDS.get(
        element.name === 'item' ? valueOf(element, 'type') : element.name,
      );
      if (!declared && element.name !== 'item') return;
      const name = valueOf(element, 'name');
      text = '';
      line = element.line;
      sets = declared ? undefined : name.replace('android:', '') || undefined;
      if (!declared || !name) return;
      key = name.replaceAll('.', '_');
      kind = declared;
      // A style may have a parent and no rows.
      if (element.name === 'style') entries.push({ kind, key, text: '', line });
    },
    text: (more) => (text += kind ? more : ''),
    close(name) {
      if (!kind || (name !== 'item' && !VALUE_KINDS.has(name))) return;
      if (text.trim()) entries.push({ kind, key, text: sets ?? shownText(text), line });
      if (sets && STYLED_TEXT.test(sets))
        entries.push({ kind: 'resource', key: `style/${key}`, text: shownText(text), line });
      text = '';
      sets = undefined;
      if (name !== 'item') kind = undefined;
    },
  });
  return outline;
}
