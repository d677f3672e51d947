import { Builds } from '../index/builds';
import type { OutlinedFile } from '../index/read-project';
import type { Features } from './features';

export interface ScreenFacts {
  packageName?: string;
  landscape: boolean;
  /** Unset if the screen has too few labels to tell. */
  isFlutter?: boolean;
}

const SAMPLE_DATA =
  /(Test|Preview|Fixture|Mock|Fake)s?([A-Z][^/]*)?\.\w+$|(^|[/_])(mock|fake|fixture|preview)s?[_A-Z][^/]*$/;

/** What speaks for or against each file being on this screen, whatever is in it. */
export function fileFeatures(
  files: OutlinedFile[],
  { packageName, landscape, isFlutter }: ScreenFacts,
): (path: string) => Features {
  const builds = new Builds(files, packageName);
  const hasFlutter = files.some(({ outline }) => outline.root?.toolkit === 'flutter');
  const known = new Map<string, Features>();
  return (path) => {
    let features = known.get(path);
    if (features) return features;
    features = Object.fromEntries(builds.factsOf(path).map((fact) => [fact, true]));
    if (hasFlutter && isFlutter === !path.endsWith('.dart')) features.otherPlatform = true;
    features.sampleData = SAMPLE_DATA.test(path);
    const variant = /\/layout(-[^/]+)\//.exec(`/${path}`)?.[1];
    if (variant?.includes('-land'))
      features[landscape ? 'ownOrientation' : 'otherOrientation'] = true;
    else if (variant) features.qualifiedLayout = true;
    known.set(path, features);
    return features;
  };
}
