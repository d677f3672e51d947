/** Chromium 133 and later. */
declare const FileSystemObserver:
  (new (onRecords: (records: ChangeRecord[]) => void) => Observer) | undefined;

interface Observer {
  observe(folder: FileSystemDirectoryHandle, options: { recursive: boolean }): Promise<void>;
  disconnect(): void;
}

interface ChangeRecord {
  type: string;
  relativePathComponents: string[];
  relativePathMovedFrom?: string[] | null;
}

/** Watching a large tree can take long to begin, and reading must not wait for that. */
const START_MS = 2000;

/** Whether a folder may have changed since it was read. Asking every file costs seconds in a large project. */
export class FolderWatch {
  #folder?: FileSystemDirectoryHandle;
  #observer?: Observer;
  #observing = false;
  #changed = true;

  /** @param matters whether a change at a path, relative to the folder, counts */
  constructor(readonly matters: (path: string) => boolean) {}

  async isUnchanged(folder: FileSystemDirectoryHandle): Promise<boolean> {
    const isSame = await this.#folder?.isSameEntry(folder);
    return Boolean(isSame) && !this.#changed;
  }

  /** To be called before the folder is read. Where it cannot be watched, it always counts as changed. */
  async start(folder: FileSystemDirectoryHandle): Promise<void> {
    if (await this.#folder?.isSameEntry(folder)) return void (this.#changed = !this.#observing);
    this.stop();
    if (typeof FileSystemObserver === 'undefined') return;
    this.#folder = folder;
    const observer = new FileSystemObserver((records) =>
      records.forEach((record) => this.#note(record)),
    );
    this.#observer = observer;
    const starting = observer.observe(folder, { recursive: true }).then(
      () => void (this.#observing = this.#observer === observer),
      () => {},
    );
    await Promise.race([starting, new Promise((resolve) => setTimeout(resolve, START_MS))]);
    this.#changed = !this.#observing;
  }

  stop(): void {
    this.#observer?.disconnect();
    this.#folder = this.#observer = undefined;
    this.#observing = false;
    this.#changed = true;
  }

  #note({ type, relativePathComponents: path, relativePathMovedFrom: from }: ChangeRecord): void {
    // An observer ends with an error, or with its folder.
    if (type === 'errored' || (type === 'disappeared' && path.length === 0)) this.stop();
    else if (
      type === 'unknown' ||
      [path, from].some((each) => each && this.matters(each.join('/')))
    )
      this.#changed = true;
  }
}
