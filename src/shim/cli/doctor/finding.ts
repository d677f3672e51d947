/** One line of `fixthis-web doctor`. A `note` is something optional that is missing. */
export interface Finding {
  about: string;
  state: 'ok' | 'note' | 'problem';
  text: string;
  details?: string[];
}
