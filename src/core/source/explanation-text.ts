import type { Item } from '../schema/item';
import type { LikelyCause, ScreenExplanation } from './explanation';

function causeText(cause: LikelyCause): string {
  switch (cause.kind) {
    case 'otherApp': {
      const built = cause.applicationIds[0];
      return `The screen shows ${cause.packageName}, which this project does not seem to build${built ? ` (it builds ${built})` : ''}. Choose that app's project.`;
    }
    case 'rootTooDeep':
      return 'The folder seems to be only a part of the project. Choose the one with settings.gradle, pubspec.yaml or package.json.';
    case 'filesSkipped': {
      const named = cause.files.map(({ path, reason }) => `${path}: ${reason}`).join(' ');
      const more = cause.total - cause.files.length;
      return `Its source may be in what was not read. ${named}${more > 0 ? ` There are ${more} more.` : ''}`;
    }
    case 'textNotInSource':
      return 'Its text may come from a server, a WebView, a library or another version of the app.';
  }
}

/** What to tell a person or an agent. Nothing if the screen is explained well enough. */
export function explanationText({
  labels,
  explained,
  cause,
}: ScreenExplanation): string | undefined {
  return (
    cause &&
    `The project explains ${explained} of this screen's ${labels} labels. ${causeText(cause)}`
  );
}

/** A first candidate carries the explanation as its caution. An item that has none gets it here. */
export function withExplanation(item: Item, explanation: ScreenExplanation): Item {
  const caution = explanationText(explanation);
  if (!caution || !item.targetEvidence) return item;
  const sourceInterpretation = { reasonSummary: [], caution };
  return { ...item, targetEvidence: { ...item.targetEvidence, sourceInterpretation } };
}
