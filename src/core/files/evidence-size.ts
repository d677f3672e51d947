import { EvidenceManifest } from '../schema/runtime-evidence';
import { EVIDENCE_ROOT } from '../session/layout';
import { readJson, unlessDamaged, type FileTree } from './file-tree';

/** The size of all the runtime evidence in a project, by its manifests. */
export async function evidenceBytes(tree: FileTree): Promise<number> {
  let sum = 0;
  for (const session of await tree.list(EVIDENCE_ROOT)) {
    for (const capture of await tree.list(`${EVIDENCE_ROOT}/${session}`)) {
      const path = `${EVIDENCE_ROOT}/${session}/${capture}/manifest.json`;
      const manifest = await readJson(tree, path, EvidenceManifest).catch(unlessDamaged);
      for (const { bytes } of manifest?.files ?? []) sum += bytes;
    }
  }
  return sum;
}
