import { InputError } from '../errors';
import { checkLimit, DUMP_LIMITS } from '../limits';
import { groupBy } from '../lists';
import { captureError, type Screen } from '../schema/screen';
import { decodeText } from '../text';
import { parseDump } from './dump';
import { scaleRoots, scaleToFit } from './fit';
import type { Size } from './geometry';
import { rootsOf } from './roots';
import { treeFields } from './screen';
import { packageOf } from './visible';

interface Named {
  name: string;
}

export interface Pairing<File> {
  pairs: { picture: File; dump?: File }[];
  problems: string[];
}

const PICTURE = /\.(png|jpe?g|webp)$/i;
const DUMP = /\.(xml|uix|txt|json|log)$/i;

/** `Home.png`, `home.xml` and `home.png.xml` all have the stem `home`, in either letter case. */
export function stemOf(name: string): string {
  return name.replace(DUMP, '').replace(DUMP, '').replace(PICTURE, '');
}

export function isDump({ name }: Named): boolean {
  return DUMP.test(name);
}

/** Pairs by name. A lone picture and a lone dump belong together whatever they are called. */
export function pairFiles<File extends Named>(files: File[]): Pairing<File> {
  const key = (file: File): string => stemOf(file.name).normalize().toLowerCase();
  const pictures = files
    .filter((file) => PICTURE.test(file.name))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const dumps = files.filter((file) => DUMP.test(file.name));
  const dumpsByStem = groupBy(dumps, key);
  const loneDump = pictures.length === 1 && dumps.length === 1 ? dumps[0] : undefined;

  const pairs = pictures.map((picture) => {
    const named = dumpsByStem.get(key(picture)) ?? [];
    const xml = named.find((file) => /\.xml$/i.test(file.name));
    return { picture, dump: xml ?? named[0] ?? loneDump };
  });
  const used = new Set(pairs.flatMap(({ picture, dump }) => [picture, dump]));
  const problems = files
    .filter((file) => !used.has(file))
    .map(({ name }) =>
      DUMP.test(name)
        ? `${name} was not paired with a picture. Open it together with ${stemOf(name)}.png.`
        : `${name} was left out. Use a PNG, JPEG or WebP picture, with or without an XML dump.`,
    );
  return { pairs, problems };
}

/** What a dump adds to the screen of its picture: the tree, or why it cannot be used. */
export async function readDumpFile(file: Blob & Named, picture: Size): Promise<Partial<Screen>> {
  try {
    checkLimit(file.size, DUMP_LIMITS.bytes);
    const dump = parseDump(decodeText(new Uint8Array(await file.arrayBuffer())));
    const roots = rootsOf(dump);
    const packageName = packageOf(dump);
    return {
      ...treeFields(scaleRoots(roots, scaleToFit(roots, picture))),
      app: packageName ? { packageName, debuggable: false } : undefined,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `${file.name} cannot be used. ${error.message}`;
    return { errors: [captureError('SEMANTICS_UNMERGED_INSPECTION_FAILED', message)] };
  }
}
