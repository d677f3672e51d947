import { minBy } from '../lists';
import type { Dump, DumpNode } from './dump';
import { areaOf, encloses, overlapArea } from './geometry';

/** A view that covers more of the screen than this is a backdrop or a whole screen, not a control. */
export const BACKDROP_SHARE = 0.4;

const SYSTEM_UI = 'com.android.systemui';

function packageIn({ attributes }: DumpNode): string {
  return attributes.package ?? '';
}

function isKeyboard(window: DumpNode): boolean {
  return /inputmethod|keyboard|honeyboard|swiftkey|\.ime\b/i.test(packageIn(window));
}

function descendants(node: DumpNode): DumpNode[] {
  return [node, ...node.children.flatMap(descendants)];
}

function labelsIn(node: DumpNode): DumpNode[] {
  return descendants(node).filter(
    ({ attributes }) => attributes.text || attributes['content-desc'],
  );
}

/** A tap on it does not reach what lies beneath. Fragments are made so for that reason. */
function takesTaps(node: DumpNode): boolean {
  return (
    node.attributes.clickable === 'true' ||
    node.children.some((child) => encloses(child.bounds, node.bounds) && takesTaps(child))
  );
}

/** No screen prints several of its labels over each other. */
function overprints(upper: DumpNode[], lower: DumpNode[]): boolean {
  const collide = ({ bounds: a }: DumpNode, { bounds: b }: DumpNode): boolean =>
    overlapArea(a, b) > Math.max(areaOf(a), areaOf(b)) / 4;
  return upper.filter((label) => lower.some((other) => collide(label, other))).length >= 3;
}

/** An overlay with no label of its own is a scrim or a touch trap, through which all can be seen. */
function hides(upper: DumpNode, lower: DumpNode): boolean {
  const labels = encloses(upper.bounds, lower.bounds) ? labelsIn(upper) : [];
  if (!labels.some((label) => label !== upper)) return false;
  return takesTaps(upper) || overprints(labels, labelsIn(lower));
}

/** Android dumps the views of a screen that another one lies on top of, as if they could be seen. */
function withoutHidden(node: DumpNode, leastArea: number): DumpNode {
  if (areaOf(node.bounds) < leastArea) return node;
  const order = ({ attributes }: DumpNode): number => Number(attributes['drawing-order']) || 0;
  const drawn = node.children.toSorted((a, b) => order(a) - order(b));
  const large = drawn.filter(({ bounds }) => areaOf(bounds) >= leastArea);
  const hidden = new Set(
    large.filter((lower, at) => large.slice(at + 1).some((upper) => hides(upper, lower))),
  );
  const seen = node.children.filter((child) => !hidden.has(child));
  return { ...node, children: seen.map((child) => withoutHidden(child, leastArea)) };
}

function withoutEnclosed(node: DumpNode, covers: DumpNode[]): DumpNode {
  const seen = node.children.filter(
    ({ bounds }) => !covers.some((cover) => encloses(cover.bounds, bounds)),
  );
  return { ...node, children: seen.map((child) => withoutEnclosed(child, covers)) };
}

/** The largest window that is not the system's. A dump of the notification shade has none such. */
function mainWindow({ windows }: Dump): DumpNode | undefined {
  const apps = windows.filter((window) => packageIn(window) !== SYSTEM_UI);
  const plain = apps.filter((window) => !isKeyboard(window));
  const likeliest = [plain, apps].find(({ length }) => length > 0) ?? windows;
  return minBy(likeliest, ({ bounds }) => -areaOf(bounds));
}

/** The app that owns the dumped screen. Launcher widgets add other packages further down. */
export function packageOf(dump: Dump): string | undefined {
  return mainWindow(dump)?.attributes.package || undefined;
}

/**
 * What can be seen of the app, its main window first. A plain dump has no system bar, keyboard or
 * other app in it, so those are left out of a dump with several windows.
 */
export function visibleWindows(dump: Dump): DumpNode[] {
  const main = mainWindow(dump);
  if (!main) return [];
  const others = dump.windows.filter((window) => window !== main);
  const own = others.filter((window) => packageIn(window) === packageIn(main));
  // Some keyboards have a window as large as the screen, most of it empty.
  const keyboards = others.filter(
    (window) =>
      !own.includes(window) && isKeyboard(window) && !encloses(window.bounds, main.bounds),
  );
  return [main, ...own].map((window) =>
    withoutHidden(withoutEnclosed(window, keyboards), areaOf(main.bounds) * BACKDROP_SHARE),
  );
}
