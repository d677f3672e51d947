import type { Use } from '../index/texts';
import type { Features } from './features';
import type { Label } from './screen-nodes';
import { telling } from './text-fit';

const LIBRARY_ID =
  /^(title|subtitle|icon|message|summary|content|text[12]?|checkbox|radio|image|container|custom|spacer|label)$/;

const NO_TEXT_ARGUMENT =
  /^(on[A-Z]\w*|\w*[cC]olor|\w*[iI]con|tint|tone|style|variant|type|mode|enabled|selected|checked|visible|id|\w*Destination)$/;

/** Whether a place puts its text on the screen in the way that the label is there. */
export function useFeatures({ unit, mention }: Use, label: Label): Features {
  const { channel, call } = mention;
  if (mention.kind === 'id')
    return mention.value.startsWith('android:')
      ? { androidId: true }
      : { viewId: true, libraryId: LIBRARY_ID.test(mention.value) };
  if (label.channel === 'tag') return channel === 'tag' ? { testTag: true } : { textAsTag: true };
  if (channel === 'tag') return { tagAsText: true };
  if (mention.isKey) return { keyOrRoute: true };
  if (unit.name === 'manifest') return { inManifest: true };
  if (channel) return { otherChannel: label.channel !== undefined && channel !== label.channel };
  if (unit.draws && call >= 0) return { otherArgument: NO_TEXT_ARGUMENT.test(mention.field ?? '') };
  // A lone "1" in the logic is no label.
  const shortInLogic = Math.log(Math.min(1, 2 * telling(label.text)));
  return {
    besideDrawing: unit.draws,
    inLogic: !unit.draws,
    shortInLogic,
    keyLike: /^[a-z_]+$/.test(label.text),
  };
}
