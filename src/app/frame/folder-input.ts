/** A folder input's files, by their paths inside the folder. It empties the input for the next choice. */
export function takeFolder(
  input: HTMLInputElement,
): { name: string; files: Map<string, File> } | undefined {
  const chosen = [...(input.files ?? [])];
  input.value = '';
  const [name] = chosen[0]?.webkitRelativePath.split('/') ?? [];
  const paths = chosen.map(
    (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ''), file] as const,
  );
  return name ? { name, files: new Map(paths) } : undefined;
}
