import { decodeEntities } from '../../entities';
import { emptyOutline, type Outline } from '../syntax/outline';
import { unescape, withFormatHoles } from '../syntax/placeholders';
import { lineCounter, rowEntries } from './tables';
import { walkXml } from './xml';

const PO_FIELD = /^(msgid|msgstr)(?:\[\d+\])?[ \t]+((?:".*"\s*)+)/gm;
const PROPERTY = /^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*((?:.*\\\r?\n)*.*)/gm;

/** A gettext catalogue. Its keys are the texts that the code writes. The libraries give no lines. */
export function readPoTable(source: string): Outline {
  const outline = emptyOutline();
  const lineAt = lineCounter(source);
  let key = '';
  for (const { 1: field, 2: quoted = '', index } of source.matchAll(PO_FIELD)) {
    const text = unescape(
      quoted
        .trim()
        .slice(1, -1)
        .replace(/"[ \t\r]*\n\s*"/g, ''),
    );
    if (field === 'msgid') key = withFormatHoles(text);
    else if (key && text) outline.entries.push(...rowEntries(key, text, lineAt(index)));
  }
  return outline;
}

export function readPropertiesTable(source: string): Outline {
  const lineAt = lineCounter(source);
  const entries = [...source.matchAll(PROPERTY)].flatMap(({ 1: key = '', 2: text = '', index }) =>
    rowEntries(key, unescape(text), lineAt(index)),
  );
  return { ...emptyOutline(), entries };
}

/** XLIFF 1.2 and 2. Code names a unit by its id, or writes its source text. */
export function readXliffTable(source: string): Outline {
  const outline = emptyOutline();
  let id = '';
  let original = '';
  let text = '';
  let line = 0;
  outline.problem = walkXml(source, {
    open(element) {
      const named = (name: string): string | undefined =>
        element.attributes.find((attribute) => attribute.name === name)?.value;
      if (element.name.endsWith('unit')) id = named('resname') ?? named('id') ?? '';
      else if (element.name === 'x' || element.name === 'ph') text += '{}';
      else if (element.name === 'source' || element.name === 'target') {
        text = '';
        line = element.line;
      }
    },
    text: (more) => (text += more),
    close(name) {
      if (name !== 'source' && name !== 'target') return;
      const message = decodeEntities(text);
      outline.entries.push(...rowEntries(id, message, line));
      if (name === 'source') original = withFormatHoles(message);
      else outline.entries.push(...rowEntries(original, message, line));
    },
  });
  return outline;
}
