import type { Item } from '../schema/item';
import type { AttachedPicture } from '../schema/mark';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { sameRect } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { findPicture, lacksCover, picturesOf } from '../picture/attached';
import { artifactsOf, attachedPicture, itemCrop, screenPicture } from '../session/layout';
import { findItem, findScreen } from '../session/session';
import { cropBounds } from '../target/describe';

interface Holder {
  session: Session;
  artifacts: Map<string, Blob>;
}

function coversIn({ session }: Holder, { screenId }: Screen): NonNullable<Screen['covers']> {
  return findScreen(session, screenId)?.covers ?? [];
}

function hasAllCovers(holder: Holder, screen: Screen): boolean {
  const own = coversIn(holder, screen);
  return (screen.covers ?? []).every((box) => own.some((other) => sameRect(box, other)));
}

function hasCropOf({ session }: Holder, { itemId, target }: Item): boolean {
  const own = findItem(session, itemId);
  return own !== undefined && sameRect(own.target.boundsInWindow, target.boundsInWindow);
}

const pngBytes = async (blob: Blob): Promise<Uint8Array> =>
  new Uint8Array(await blob.arrayBuffer());
const pngBlob = (bytes: Uint8Array): Blob => new Blob([bytes.slice()], { type: 'image/png' });

/** An attached picture with all of its covers. Nothing if no side has its file. */
async function coveredAttached(
  picture: AttachedPicture,
  holders: Holder[],
): Promise<Blob | undefined> {
  const { pictureId, covers = [] } = picture;
  const versions = [];
  for (const { session, artifacts } of holders) {
    const blob = artifacts.get(attachedPicture(picture));
    const own = findPicture(session.items.flatMap(picturesOf), pictureId);
    if (!blob || !own) continue;
    if (!covers.some((box) => lacksCover(own, box))) return blob;
    versions.push({ png: await pngBytes(blob), covers: own.covers ?? [] });
  }
  if (versions.length === 0) return undefined;
  const { coveredWithAlpha } = await import('../picture/cover-pixels');
  return pngBlob(coveredWithAlpha(versions, covers, picture));
}

/**
 * The pictures and evidence of a merged session. A picture is taken as it is only from a side that
 * has all of its covers. Otherwise they are painted on it, and its crops are cut again.
 */
export async function mergedArtifacts(
  session: Session,
  holders: Holder[],
): Promise<Map<string, Blob>> {
  const find = (key: string, among = holders): Blob | undefined =>
    among.find(({ artifacts }) => artifacts.has(key))?.artifacts.get(key);
  const artifacts = new Map<string, Blob>();
  for (const key of artifactsOf(session)) {
    const blob = find(key);
    if (blob) artifacts.set(key, blob);
  }

  for (const picture of session.items.flatMap(picturesOf)) {
    const blob = picture.covers && (await coveredAttached(picture, holders));
    if (blob) artifacts.set(attachedPicture(picture), blob);
  }

  for (const screen of session.screens) {
    const covered = holders.filter((holder) => hasAllCovers(holder, screen));
    const pictureKey = screenPicture(screen.screenId);
    const wanted = [
      { key: pictureKey, from: covered, box: undefined },
      ...session.items
        .filter(({ screenId }) => screenId === screen.screenId)
        .map((item) => ({
          key: itemCrop(item),
          from: covered.filter((holder) => hasCropOf(holder, item)),
          box: cropBounds(screen, item.target.boundsInWindow),
        })),
    ].filter(({ key }) => artifacts.has(key));
    const stale = wanted.filter(({ key, from }) => {
      const blob = find(key, from);
      if (blob) artifacts.set(key, blob);
      return !blob;
    });
    if (stale.length === 0) continue;

    const { coveredTogether, encodePart } = await import('../picture/cover-pixels');
    const versions = [];
    for (const holder of holders) {
      const blob = holder.artifacts.get(pictureKey);
      if (blob) versions.push({ png: await pngBytes(blob), covers: coversIn(holder, screen) });
    }
    const raster = coveredTogether(versions, screen.covers ?? [], canvasSize(screen));
    for (const { key, box } of stale) artifacts.set(key, pngBlob(encodePart(raster, box)));
  }
  return artifacts;
}
