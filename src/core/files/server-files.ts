import { ServerFile } from '../schema/web';
import { showsLife } from '../session/claims';
import { serverFile, SERVERS_DIR } from '../session/layout';
import { readJson, unlessDamaged, type FileTree } from './file-tree';

export function readServer(tree: FileTree, serverId: string): Promise<ServerFile | undefined> {
  return readJson(tree, serverFile(serverId), ServerFile).catch(unlessDamaged);
}

export async function readServers(tree: FileTree): Promise<Map<string, ServerFile>> {
  const servers = new Map<string, ServerFile>();
  for (const name of (await tree.list(SERVERS_DIR)).sort()) {
    const serverId = /^(.+)\.json$/.exec(name)?.[1];
    const file = serverId && (await readServer(tree, serverId));
    if (file) servers.set(serverId, file);
  }
  return servers;
}

export async function liveServers(tree: FileTree, now: number): Promise<string[]> {
  return [...(await readServers(tree))].flatMap(([id, file]) => (showsLife(file, now) ? [id] : []));
}
