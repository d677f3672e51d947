import { present } from '../lists';
import type { SemanticsNode } from '../schema/node';
import { isBlank } from '../text';
import type { DumpNode } from './dump';

export const REDACTED_EDITABLE = '<redacted-editable-text>';
const REDACTED_PASSWORD = '<redacted-password>';

/** Compose's role names where it has one. The first match wins. */
const ROLES: [RegExp, string][] = [
  [/EditText$|AutoComplete(TextView)?$/, 'TextField'],
  [/RadioButton$/, 'RadioButton'],
  [/CheckBox$|CheckedTextView$/, 'Checkbox'],
  [/Switch(Compat|Material)?$|ToggleButton$/, 'Switch'],
  [/Button$/, 'Button'],
  [/ImageView$|\.Image$/, 'Image'],
  [/Spinner$/, 'DropdownList'],
  [/SeekBar$|RatingBar$/, 'Slider'],
  [/ProgressBar$/, 'ProgressBar'],
  [/NumberPicker$/, 'ValuePicker'],
  [/\$Tab$/, 'Tab'],
];

export type Semantics = Omit<
  SemanticsNode,
  'uid' | 'composeNodeId' | 'rootIndex' | 'treeKind' | 'path'
>;

function roleOf({ className, attributes }: DumpNode): string | undefined {
  if (attributes.editable === 'true') return 'TextField';
  return ROLES.find(([pattern]) => pattern.test(className))?.[1];
}

/** What was typed into this element, which must not be stored. */
export function secretOf(node: DumpNode): string | undefined {
  const { text, hint, password } = node.attributes;
  if (password !== 'true' && roleOf(node) !== 'TextField') return undefined;
  // An empty field reports its hint as its text.
  const showsHint = text === hint || node.attributes['showing-hint'] === 'true';
  return showsHint || isBlank(text) ? undefined : text;
}

/** A view id without its package, or a Compose test tag. The framework's own ids name nothing. */
function tagOf(resourceId: string | undefined): string | undefined {
  if (!resourceId || resourceId.startsWith('android:id/')) return undefined;
  return resourceId.replace(/^[\w.]+:id\//, '');
}

/** Some fields repeat their value in a description or a child. A short value must match whole. */
function echoes(label: string, secret: string | undefined): boolean {
  return secret !== undefined && (secret.length < 3 ? label === secret : label.includes(secret));
}

/**
 * One element's own semantics, redacted.
 * @param secret what was typed into this element or into the field around it
 */
export function semanticsOf(node: DumpNode, secret: string | undefined): Semantics {
  const { attributes } = node;
  const is = (name: string): boolean => attributes[name] === 'true';
  const labels = (label = ''): string[] => (isBlank(label) || echoes(label, secret) ? [] : [label]);
  const role = roleOf(node);
  const typed = secretOf(node) !== undefined;
  const [hint] = labels(attributes.hint);
  const resourceId = attributes['resource-id'];

  return {
    boundsInWindow: node.bounds,
    text: labels(typed || isBlank(attributes.text) ? hint : attributes.text),
    editableText: typed ? (is('password') ? REDACTED_PASSWORD : REDACTED_EDITABLE) : undefined,
    contentDescription: labels(attributes['content-desc']),
    role,
    testTag: tagOf(resourceId),
    stateDescription: is('checkable') ? (is('checked') ? 'checked' : 'not checked') : undefined,
    selected: is('selected') || undefined,
    enabled: attributes.enabled !== 'false',
    actions: present([
      is('clickable') && 'OnClick',
      is('long-clickable') && 'OnLongClick',
      is('scrollable') && 'ScrollBy',
      role === 'TextField' && 'SetText',
    ]),
    isPassword: is('password'),
    isSensitive: typed || is('password'),
    rawProperties: {
      className: node.className,
      ...(resourceId && { resourceId }),
      ...(hint && { hint }),
    },
  };
}
