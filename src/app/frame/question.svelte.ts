export interface Choice<Answer> {
  label: string;
  answer: Answer;
  kind?: 'primary' | 'danger';
}

export interface Question<Answer = unknown> {
  title: string;
  message: string;
  /** Text to copy by hand. */
  text?: string;
  /** The way out, which Escape also takes. */
  cancel?: string;
  choices: Choice<Answer>[];
}

class Asking {
  question = $state.raw<Question>();
  #resolve?: (answer: unknown) => void;

  /** Resolves to nothing if the reviewer backs out. */
  ask<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    this.answer(undefined);
    this.question = question;
    return new Promise((resolve) => (this.#resolve = resolve as (answer: unknown) => void));
  }

  /** Asks before something is lost. */
  async confirm(title: string, message: string, label: string, cancel?: string): Promise<boolean> {
    const choices: Choice<boolean>[] = [{ label, answer: true, kind: 'danger' }];
    return (await this.ask({ title, message, cancel, choices })) ?? false;
  }

  answer(answer: unknown): void {
    this.question = undefined;
    this.#resolve?.(answer);
  }
}

export const asking = new Asking();
