import type { Rect } from '../schema/node';
import type { Item } from '../schema/item';
import type { Session } from '../schema/session';
import type { EditSurface, SourceCandidate } from '../schema/source';
import { shorten } from '../text';

export const TITLE = '# FixThis Feedback Handoff';
export const NO_REQUEST = '(No request provided)';
export const SIMULATED_LINE = '- Device: the simulated demo phone, not a real app';

const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;

export function splitLines(text: string): string[] {
  return text.split(LINE_BREAK);
}

/** Free text on one line, where it can neither start a line of its own nor end a code span. */
export function safe(text: string): string {
  return text.replace(LINE_BREAK, ' ').replaceAll('`', "'");
}

export function quoted(text: string): string {
  return `"${shorten(safe(text).replaceAll('"', "'"), 80, '...')}"`;
}

export function code(text: string): string {
  return `\`${safe(text)}\``;
}

/** A review without a name goes by its package, which has a line of its own. */
export function reviewLines({ name }: Session): string[] {
  return name ? [`- Review: ${code(name)}`] : [];
}

/** What was said about an item after it was written, one line each. */
export function threadLines({ thread = [] }: Item): string[] {
  return thread.flatMap(({ from, kind, text, late }) =>
    text ? [`- ${from} (${kebab(kind)}${late ? ', not applied' : ''}): ${code(text)}`] : [],
  );
}

/** A code block with a fence that nothing inside can close. */
export function fenced(lines: string[]): string[] {
  const runs = lines.join('\n').match(/`+/g) ?? [];
  const fence = '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return [`${fence}text`, ...lines, fence];
}

/** The shortest form that reads back as the same float32, with at least one decimal. */
export function float(value: number): string {
  const single = Math.fround(value);
  if (Number.isInteger(single)) return single.toFixed(1);
  let digits = 1;
  while (digits < 9 && Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  return String(Number(single.toPrecision(digits)));
}

export function box({ left, top, right, bottom }: Rect): string {
  return `(${float(left)},${float(top)})-(${float(right)},${float(bottom)})`;
}

export function bounds({ left, top, right, bottom }: Rect): string {
  return [left, top, right, bottom].map(float).join(',');
}

export function kebab(token: string): string {
  return token.toLowerCase().replaceAll('_', '-');
}

export function camel(token: string): string {
  return token.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pathOf(candidate: SourceCandidate): string {
  return candidate.repoFile ?? candidate.file;
}

export function located(path: string, line: number | undefined): string {
  return safe(line === undefined ? path : `${path}:${line}`);
}

export function surfaceReasons(surface: EditSurface): string {
  return surface.reasons.map(kebab).join(',');
}

/** A line that no longer reads as it did is no surer than a guess. */
export function confidenceOf({ confidence, stale }: SourceCandidate): string {
  return stale ? 'low' : confidence.toLowerCase();
}

export function staleSuffix(candidate: SourceCandidate): string {
  return candidate.stale ? ` ⚠ stale: ${safe(candidate.staleReason ?? 'unspecified')}` : '';
}
