export const QUOTED =
  /"([^"]*)"|“([^”]*)”|「([^」]*)」|«([^»]*)»|„([^“”]*)[“”]|(?<!\w)['‘]([^'’]+)['’](?!\w)/g;

/** The texts that a request quotes, in order. */
export function quotedIn(comment: string): string[] {
  const quoted = [...comment.matchAll(QUOTED)].map((match) => match.slice(1).join('').trim());
  return quoted.filter(Boolean);
}
