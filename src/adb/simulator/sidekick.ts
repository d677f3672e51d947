import { present } from '../../core/lists';
import type { Rect, Root, SemanticsNode } from '../../core/schema/node';
import { intersection, areaOf } from '../../core/screen/geometry';
import type { Desktop } from './desktop';
import { PLANT_SHOP as packageName } from './plant-shop';
import type { Reply } from './reply';
import type { Settings } from './settings';
import { pixelsOf, type Widget } from './widget';
import { appBox } from './windows';

const SOCKET = `fixthis_${packageName}`;

export function sidekickToken({ pid }: Settings): string {
  return btoa(`the sidekick's token of process ${pid}`);
}

/** The name that the sidekick listens on, if it does. */
export function sidekickSocket({ sidekick }: Settings): string | undefined {
  return sidekick && sidekick.fault !== 'dead' ? SOCKET + (sidekick.suffix ?? '') : undefined;
}

/** What `run-as … cat files/fixthis/session.json` prints. */
export function sidekickFile(app: string, userId: number, settings: Settings): Reply {
  if (app !== packageName)
    return { stderr: `run-as: package not debuggable: ${app}\n`, exitCode: 1 };
  if (!settings.sidekick || userId !== settings.userId) {
    return { stderr: 'cat: files/fixthis/session.json: No such file or directory\n', exitCode: 1 };
  }
  const bridgeProtocolVersion = settings.sidekick.protocol ?? '1.3';
  const token = sidekickToken(settings);
  return {
    stdout: JSON.stringify({ packageName, socketName: SOCKET, token, bridgeProtocolVersion }),
  };
}

/** Compose's two trees, in the window's own pixels. A clickable merges what is not clickable itself. */
function composeRoot(screen: Widget, scale: number): Root {
  const mergedNodes: SemanticsNode[] = [];
  const unmergedNodes: SemanticsNode[] = [];

  function visit(widget: Widget, clip: Rect, above: string[], merging?: SemanticsNode): void {
    const boundsInWindow = intersection(pixelsOf(widget.box, scale), clip);
    if (areaOf(boundsInWindow) === 0) return;
    const id = 100 + unmergedNodes.length;
    const path = [...above, above.length > 0 ? `node:${id}` : 'root'];
    const { field } = widget;
    const clickable = Boolean(widget.onTap ?? field);
    const node = (treeKind: SemanticsNode['treeKind']): SemanticsNode => ({
      uid: `compose:0:${treeKind.toLowerCase()}:${id}`,
      composeNodeId: id,
      rootIndex: 0,
      treeKind,
      boundsInWindow,
      text: present([widget.text]),
      editableText: field && (field.password ? '<redacted-password>' : '<redacted-editable-text>'),
      contentDescription: present([widget.description]),
      role: widget.role,
      testTag: widget.tag,
      enabled: true,
      actions: present([clickable && 'OnClick', widget.scrolls && 'ScrollBy', field && 'SetText']),
      isPassword: field?.password ?? false,
      isSensitive: field !== undefined,
      path,
      rawProperties: {},
    });
    unmergedNodes.push(node('UNMERGED'));
    const merged = node('MERGED');
    if (merging && !clickable) {
      merging.text.push(...merged.text);
      merging.contentDescription.push(...merged.contentDescription);
    } else mergedNodes.push(merged);
    for (const child of widget.children ?? []) {
      visit(child, boundsInWindow, path, clickable ? merged : merging);
    }
  }

  const boundsInWindow = pixelsOf(screen.box, scale);
  visit(screen, boundsInWindow, []);
  return { rootIndex: 0, boundsInWindow, mergedNodes, unmergedNodes };
}

/** The sidekick's answer to one request. Nothing if it hangs. */
export function sidekickReply(
  request: string,
  desktop: Desktop,
  settings: Settings,
): string | undefined {
  const { id, token, method } = JSON.parse(request) as {
    id: string;
    token: string;
    method: string;
  };
  const { fault, sourceIndex } = settings.sidekick ?? {};
  const refuse = (code: string, message: string): string =>
    JSON.stringify({ id, ok: false, error: { code, message } });
  if (fault === 'hangs') return undefined;
  if (fault === 'garbage') return '<html>';
  if (fault === 'fails') return refuse('METHOD_FAILED', 'The view is detached');
  if (token !== sidekickToken(settings)) return refuse('UNAUTHORIZED', 'Mismatched token');

  const activity = desktop.activity.replace(/^\./, `${packageName}.`);
  const [, , width, height] = appBox(settings);
  const screen: Widget = { ...desktop.screen(), box: [0, 0, width, height] };
  const sourceIndexAvailable = sourceIndex !== undefined;
  const result = {
    heartbeat: { connected: true },
    status: {
      activity,
      sourceIndexAvailable,
      appForeground: true,
      installEpochMillis: settings.build,
    },
    inspectCurrentScreen: {
      activity,
      roots: fault === 'no-compose' ? [] : [composeRoot(screen, settings.displayScale)],
      errors: [],
    },
    readSourceIndex: { sourceIndexAvailable, sourceIndex },
  }[method];
  return result ? JSON.stringify({ id, ok: true, result }) : refuse('UNKNOWN_METHOD', method);
}
