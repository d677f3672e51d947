import { PROPERTY_KINDS, type Properties } from '../../schema/property';
import type { EditSurface } from '../../schema/source';
import { editSurfaces } from './edit-surfaces';
import { inspect, type Question } from './inspect';
import type { ScreenSource } from './placing';
import type { TextReader } from './values/parsed-files';

/** An item's properties, and the edit surfaces that its request picks from them. */
export async function inspectItem(
  question: Question,
  source: ScreenSource,
  read: TextReader,
): Promise<{ properties: Properties; editSurfaceCandidates: EditSurface[] }> {
  const inspection = await inspect(question, source, read);
  const lists = PROPERTY_KINDS.map((kind) => [
    kind,
    inspection.findings[kind].map(({ repoFile, line, value, confidence, absent, sharedBy }) => ({
      repoFile,
      line,
      value,
      confidence,
      absent,
      sharedBy,
    })),
  ]);
  return {
    properties: Object.fromEntries(lists) as Properties,
    editSurfaceCandidates: editSurfaces(inspection, question.node === undefined),
  };
}
