import type { Rect } from '../../core/schema/node';
import { areaOf, intersection } from '../../core/screen/geometry';
import { pixelsOf, shownValue, type Widget } from './widget';

const ROLE_CLASSES = { Button: 'android.widget.Button', Checkbox: 'android.widget.CheckBox' };

function escapeXml(value: string): string {
  return value.replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function classOf(widget: Widget): string {
  if (widget.role === 'ProgressBar') return 'android.widget.ProgressBar';
  if (widget.field) return 'android.widget.EditText';
  return widget.text ? 'android.widget.TextView' : 'android.view.View';
}

/** What `uiautomator dump` gives for a Compose screen: unmerged, with roles on empty last children. */
export function dumpXml(screen: Widget, packageName: string, scale = 1): string {
  function node(widget: Widget, index: number, clip: Rect, className = classOf(widget)): string {
    const box = intersection(pixelsOf(widget.box, scale), clip);
    if (areaOf(box) === 0) return '';
    const children = (widget.children ?? []).map((child, at) => node(child, at, box));
    const clickable = Boolean(widget.onTap ?? widget.field);
    if (widget.role && widget.role !== 'ProgressBar') {
      children.push(node({ box: widget.box }, children.length, box, ROLE_CLASSES[widget.role]));
    }
    const attributes = Object.entries({
      index,
      text: widget.field ? shownValue(widget.field) : (widget.text ?? ''),
      'resource-id': widget.tag ?? '',
      class: className,
      package: packageName,
      'content-desc': widget.description ?? '',
      checkable: widget.checked !== undefined,
      checked: widget.checked ?? false,
      clickable,
      enabled: true,
      focusable: clickable,
      focused: widget.focused ?? false,
      scrollable: widget.scrolls ?? false,
      'long-clickable': Boolean(widget.field ?? widget.onLongPress),
      password: widget.field?.password ?? false,
      selected: false,
      bounds: `[${box.left},${box.top}][${box.right},${box.bottom}]`,
    }).map(([name, value]) => `${name}="${escapeXml(String(value))}"`);
    const open = `<node ${attributes.join(' ')}`;
    return children.length > 0 ? `${open}>${children.join('')}</node>` : `${open} />`;
  }

  const { box } = screen;
  const window = node(
    { box, children: [screen] },
    0,
    pixelsOf(box, scale),
    'android.widget.FrameLayout',
  );
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">${window}</hierarchy>`;
}
