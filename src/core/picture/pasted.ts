import { isBlank } from '../text';

/** A clipboard that holds picture files, and perhaps text. */
export interface Pasted {
  text: string;
  html: string;
  types: readonly string[];
  fileNames: string[];
}

/** Which parts of a paste into a comment are meant. */
export function meantByPaste({
  text,
  html,
  types,
  fileNames,
}: Pasted): 'text' | 'pictures' | 'both' {
  // A file manager puts each file's name or path beside it.
  const namesFile = (line: string): boolean =>
    isBlank(line) || fileNames.some((name) => line.trim().endsWith(name));
  if (text.split(/[\r\n]/).every(namesFile)) return 'pictures';
  // Office programs put a picture of the text beside the text.
  const fromOffice =
    types.includes('text/rtf') || html.includes('urn:schemas-microsoft-com:office');
  return fromOffice && !/<img\b/i.test(html) ? 'text' : 'both';
}
