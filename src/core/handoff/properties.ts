import { present } from '../lists';
import { PROPERTY_KINDS, type Properties, type PropertyLine } from '../schema/property';
import { shorten } from '../text';

const VALUE_LENGTH = 32;

/** As `#2244AA, shared by 3`. */
export function propertyNote({ value, absent, sharedBy, confidence }: PropertyLine): string {
  const shown = absent ? 'not set: add here' : value && shorten(value, VALUE_LENGTH);
  return present([
    shown,
    sharedBy && `shared by ${sharedBy}`,
    !absent && confidence === 'LOW' && 'a guess',
  ]).join(', ');
}

/**
 * Each property's best line, and the line that holds its value. Paths are most of the bytes, so each
 * is written once, with rows such as `12 padding: 16.dp`.
 */
export function propertiesByFile(properties: Properties): Record<string, string[]> | undefined {
  const byFile: Record<string, string[]> = {};
  for (const kind of PROPERTY_KINDS) {
    const [best, next] = properties[kind];
    const holder = next && next.value === best?.value && next.confidence !== 'LOW' && next;
    for (const each of present([best, holder])) {
      const note =
        each === best ? propertyNote(each) : propertyNote({ ...each, value: 'its value' });
      (byFile[each.repoFile] ??= []).push(`${each.line} ${kind}: ${note}`);
    }
  }
  return Object.keys(byFile).length > 0 ? byFile : undefined;
}
