import { present } from '../../core/lists';
import { figuresIn } from './figures';

const FIGURES = {
  // Up to Android 10 the total is not called PSS.
  totalPssKb: /\bTOTAL(?: PSS)?: +(\d+)/,
  javaHeapKb: /\bJava Heap: +(\d+)/,
  nativeHeapKb: /\bNative Heap: +(\d+)/,
  graphicsKb: /\bGraphics: +(\d+)/,
  views: /\bViews: +(\d+)/,
  activities: /\bActivities: +(\d+)/,
};

/** Reads the App Summary of `dumpsys meminfo <package>`. The table above it counts otherwise. */
export function parseMemory(output: string): Partial<Record<keyof typeof FIGURES, number>> {
  return figuresIn(output.split('App Summary')[1] ?? '', FIGURES);
}

export function memorySummary(output: string): string | undefined {
  const { totalPssKb, javaHeapKb, nativeHeapKb, graphicsKb, views, activities } =
    parseMemory(output);
  const size = (name: string, kb = 0): string | false =>
    kb > 0 && `${name} ${(kb / 1024).toFixed(1)} MB`;
  if (totalPssKb === undefined) return undefined;
  return present([
    size('Total PSS', totalPssKb),
    size('Java heap', javaHeapKb),
    size('native heap', nativeHeapKb),
    size('graphics', graphicsKb),
    views && `views ${views}`,
    activities && `activities ${activities}`,
  ]).join(', ');
}
