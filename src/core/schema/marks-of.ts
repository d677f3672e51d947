/** The marks of one kind. It lies apart from the schemas, so that `locate` does not load the schema library. */
export function marksOf<Mark extends { kind: string }, Kind extends Mark['kind']>(
  { marks = [] }: { marks?: Mark[] },
  kind: Kind,
): Extract<Mark, { kind: Kind }>[] {
  return marks.filter((mark): mark is Extract<Mark, { kind: Kind }> => mark.kind === kind);
}
