/** A folder input's files, by their paths inside the folder. */
export function folderOf(chosen: File[]): { name: string; files: Map<string, File> } {
  const [name = ''] = chosen[0]?.webkitRelativePath.split('/') ?? [];
  const inside = (file: File): string => file.webkitRelativePath.slice(name.length + 1);
  return { name, files: new Map(chosen.map((file) => [inside(file), file])) };
}
