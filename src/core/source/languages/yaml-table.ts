import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { emptyOutline, type Outline } from '../syntax/outline';
import { lineCounter, rowEntries } from './tables';

export function readYamlTable(source: string): Outline {
  const outline = emptyOutline();
  const lineAt = lineCounter(source);
  const { contents, errors } = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
  if (errors.length > 0) outline.problem = 'It is not valid YAML, so it was read in part.';

  function read(node: unknown, key: string): void {
    if (isScalar(node)) {
      outline.entries.push(...rowEntries(key, String(node.value), lineAt(node.range?.[0] ?? 0)));
    } else if (isSeq(node)) {
      for (const item of node.items) read(item, key);
    } else if (isMap(node)) {
      for (const pair of node.items) read(pair.value, key ? `${key}.${pair.key}` : `${pair.key}`);
    }
  }
  read(contents, '');
  return outline;
}
