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

/** Whether a folder may have changed since it was read. Asking every file costs seconds in a large project. */
export class FolderWatch {
  #folder?: FileSystemDirectoryHandle;
  #observer?: Observer;
  #changed = true;

  /** @param matters whether a change at a path, relative to the folder, counts */
  constructor(readonly matters: (path: string) => boolean) {}

  async isUnchanged(folder: FileSystemDirectoryHandle): Promise<boolean> {
    const isSame = await this.#folder?.isSameEntry(folder);
    return Boolean(isSame) && !this.#changed;
  }

  /** To be called before the folder is read. Where it cannot be watched, it always counts as changed. */
  async start(folder: FileSystemDirectoryHandle): Promise<void> {
    if (await this.#folder?.isSameEntry(folder)) return void (this.#changed = false);
    this.stop();
    if (typeof FileSystemObserver === 'undefined') return;
    this.#changed = false;
    this.#folder = folder;
    this.#observer = new FileSystemObserver((records) =>
      records.forEach((record) => this.#note(record)),
    );
    await this.#observer.observe(folder, { recursive: true }).catch(() => this.stop());
  }

  stop(): void {
    this.#observer?.disconnect();
    this.#folder = undefined;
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
