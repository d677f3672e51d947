import { messageOf } from '../../core/errors';

export interface Notice {
  kind: 'done' | 'problem' | 'offer';
  text: string;
  about?: 'session' | 'file';
  action?: { label: string; run(): Promise<void> };
}

const DONE_MS = 6000;

export class Notices {
  shown = $state.raw<Notice[]>([]);

  /** Replaces the last confirmation, and goes by itself. */
  done(text: string): void {
    const notice: Notice = { kind: 'done', text };
    this.shown = [...this.shown.filter(({ kind }) => kind !== 'done'), notice];
    setTimeout(() => this.dismiss(notice), DONE_MS);
  }

  /** Stays until it is dismissed, or until its session is left. */
  problem(text: string, about: Notice['about'] = 'session'): void {
    this.#add({ kind: 'problem', text, about });
  }

  leaveSession(): void {
    this.shown = this.shown.filter(({ about }) => about !== 'session');
  }

  /** Something happened that the reviewer should know, and need not act on. */
  note(text: string): void {
    this.#add({ kind: 'offer', text });
  }

  offer(text: string, label: string, run: () => Promise<void>): void {
    this.#add({ kind: 'offer', text, action: { label, run } });
  }

  readonly attempt = (work: () => unknown): void => {
    (async () => work())().catch((error: unknown) => this.problem(messageOf(error)));
  };

  dismiss(notice: Notice): void {
    this.shown = this.shown.filter((other) => other !== notice);
  }

  #add(notice: Notice): void {
    this.shown = [...this.shown.filter(({ text }) => text !== notice.text), notice];
  }
}
