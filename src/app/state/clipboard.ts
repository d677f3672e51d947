import type { App } from './app';

export async function copyText(app: App, text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    app.notices.done(confirmation);
  } catch {
    await app.questions.showText(
      'The browser refused the clipboard',
      'Copy the text from here.',
      text,
    );
  }
}
