import { extname } from 'node:path';
import { InputError } from '../../../core/errors';
import { distinct, groupBy } from '../../../core/lists';
import { problemsOf, readProject } from '../../../core/source/index/read-project';
import type { SkippedPath } from '../../../core/source/index/walk';
import { applicationIds } from '../../../core/source/ownership';
import { counted } from '../../../core/text';
import { sourceTree } from '../../disk/source-tree';
import type { Finding } from './finding';

const MOST_LISTED = 10;
const SKIP_REASONS: Record<SkippedPath['reason'], string> = {
  ignored: 'a .gitignore names it',
  worktree: 'it is another checkout',
};

function listed(lines: string[]): string[] {
  const more = lines.length - MOST_LISTED;
  return more > 0 ? [...lines.slice(0, MOST_LISTED), `and ${more} more`] : lines;
}

export async function checkSource(root: string): Promise<Finding[]> {
  const about = 'Source';
  const skipped: SkippedPath[] = [];
  const files = await readProject(sourceTree(root), {
    onSkipped: (path) => skipped.push(path),
  }).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (files instanceof InputError) return [{ about, state: 'problem', text: files.message }];

  const kinds = [...groupBy(files, ({ path }) => extname(path))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([extension, { length }]) => `${length} ${extension}`);
  const apps = distinct(applicationIds(files));
  const indexed: Finding =
    files.length > 0
      ? {
          about,
          state: 'ok',
          text: `${counted(files.length, 'file')} indexed: ${kinds.join(', ')}`,
          details: listed(apps.map((id) => `It builds ${id}`)),
        }
      : {
          about,
          state: 'problem',
          text: `${root} has no source of an app. Pass the app's checkout as --project-dir.`,
        };
  const left = [
    ...problemsOf(files).map(({ path, problem }) => `${path}: ${problem}`),
    ...skipped.map(({ path, reason }) => `${path}: ${SKIP_REASONS[reason]}`),
  ];
  if (left.length === 0) return [indexed];
  const text = `${counted(left.length, 'path')} not read, or read in part`;
  return [indexed, { about: 'Skipped', state: 'note', text, details: listed(left) }];
}
