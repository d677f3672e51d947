import type { Question } from '../../workflows/page/ports';

/** The one dialog in which the page asks the reviewer. */
export class Questions {
  question = $state.raw<Question>();
  #resolve?: (answer: unknown) => void;

  ask<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    this.answer(undefined);
    this.question = question;
    return new Promise((resolve) => (this.#resolve = resolve as (answer: unknown) => void));
  }

  async confirm(title: string, message: string, label: string, cancel?: string): Promise<boolean> {
    const choices: Question<boolean>['choices'] = [{ label, answer: true, kind: 'danger' }];
    return (await this.ask({ title, message, cancel, choices })) ?? false;
  }

  async showText(title: string, message: string, text?: string): Promise<void> {
    await this.ask({ title, message, text, cancel: 'Close', choices: [] });
  }

  answer(answer: unknown): void {
    this.question = undefined;
    this.#resolve?.(answer);
  }
}
