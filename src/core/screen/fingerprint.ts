import type { Root } from '../schema/node';
import type { Screen } from '../schema/screen';
import { shortHash } from '../text';

export type DisplayFacts = Pick<
  Screen,
  | 'activityName'
  | 'orientation'
  | 'widthPx'
  | 'heightPx'
  | 'densityDpi'
  | 'windowMode'
  | 'systemUiVisible'
  | 'systemUiKind'
>;

/** Upstream's fingerprint. It ignores content, so all screens of a single-activity app share one. */
export function screenFingerprint(facts: DisplayFacts): string | undefined {
  const { orientation, widthPx, heightPx, densityDpi, windowMode } = facts;
  if (!orientation || !widthPx || !heightPx || !densityDpi || !windowMode) return undefined;
  const display = `${widthPx}×${heightPx}@${densityDpi}`;
  const parts = [facts.activityName, orientation, display, windowMode, facts.systemUiKind];
  return shortHash(parts.join('|'));
}

/** Changes with what the screen shows. It is taken after redaction, so it reveals nothing typed. */
export function contentSignature(roots: Root[]): string {
  const content = roots
    .flatMap((root) => root.mergedNodes)
    .map((node) => [node.role, node.text, node.contentDescription, node.boundsInWindow]);
  return shortHash(JSON.stringify(content));
}
