import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';

export async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notices.done(confirmation);
  } catch {
    await asking.ask({
      title: 'The browser refused the clipboard',
      message: 'Copy the text from here.',
      text,
      cancel: 'Close',
      choices: [],
    });
  }
}
