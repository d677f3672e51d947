export interface CodeToken {
  text: string;
  kind?: 'string' | 'number' | 'name' | 'comment';
}

/** A string, a comment, a number, or the name of an argument, attribute or modifier. */
const TOKEN =
  /("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*')|(\/\/.*)|(\b\d[\w.]*|#\w+)|([\w:]+(?=\s*=(?![=>]))|\w+(?=: )|(?<=^\.)\w+)/g;
const KINDS = ['string', 'comment', 'number', 'name'] as const;

/** One line of Kotlin, Java, Dart, JavaScript or XML, in pieces to colour. Together they are the line. */
export function codeTokens(line: string): CodeToken[] {
  const tokens: CodeToken[] = [];
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const [text, ...groups] = match;
    tokens.push(
      { text: line.slice(end, match.index) },
      { text, kind: KINDS[groups.findIndex(Boolean)] },
    );
    end = match.index + text.length;
  }
  return [...tokens, { text: line.slice(end) }].filter(({ text }) => text);
}
