import { pack, unpack, type PackedFile, type SourceCache } from '../../core/source/index/cache';
import type { ProjectIndex } from '../../core/source/index/link';
import { digest, type CacheFile } from './cache-file';

const MAX_ANSWERS = 200;

export function outlineCache(file: CacheFile<PackedFile[]>): SourceCache {
  return {
    keepsText: false,
    load: async () => file.read()?.map(unpack) ?? [],
    save: async ({ files }) => file.write(files.map(pack)),
  };
}

/** What was looked up while the project's files were as they are now. An agent reads an item many times. */
export class AnswerCache<Answer> {
  #answers?: Map<string, Answer>;
  readonly #states = new WeakMap<ProjectIndex, string>();

  constructor(readonly file: CacheFile<Map<string, Answer>>) {}

  /** @param question all that the answer depends on besides the project, as JSON */
  async get(
    index: ProjectIndex,
    question: unknown,
    lookUp: () => Promise<Answer>,
  ): Promise<Answer> {
    const answers = (this.#answers ??= this.file.read() ?? new Map<string, Answer>());
    const state =
      this.#states.get(index) ??
      digest(JSON.stringify([index.files.map(({ path, stamp }) => path + stamp), index.skipped]));
    this.#states.set(index, state);
    const key = digest(state + JSON.stringify(question));
    const known = answers.get(key);
    if (known) return known;
    const answer = await lookUp();
    answers.set(key, answer);
    for (const oldest of [...answers.keys()].slice(0, -MAX_ANSWERS)) answers.delete(oldest);
    this.file.write(answers);
    return answer;
  }
}
