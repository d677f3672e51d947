import { markedPicture, type AgentPicture } from '../../core/picture/raster';
import { Acted, Look, type ActStep, type PageAction } from '../../core/schema/request';
import { ask, owningPage, requirePage, type Call } from './page';

/** A step as an agent gives it: an item's session is still to be found. */
export type AskedStep = Exclude<ActStep, { action: 'go_to' }> | { action: 'go_to'; itemId: string };

/** A look's picture at a size for a model. Nothing if it is missing or damaged, as the outline still serves. */
export function pictureOf({ picture }: Look): AgentPicture | undefined {
  if (picture === undefined) return undefined;
  try {
    return markedPicture(Uint8Array.from(atob(picture), (character) => character.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** The current session's covers and app count, if a page holds it. Otherwise any page may answer. */
async function askCurrentPage(
  call: Call,
  action: Extract<PageAction, { kind: 'look' | 'act' }>,
): Promise<unknown> {
  const folder = await call.project.current();
  const page = owningPage(folder);
  return ask(call, { ...action, sessionId: page && folder?.session.sessionId }, page);
}

export async function look(call: Call, page: number, suggestions?: boolean): Promise<Look> {
  return Look.parse(await askCurrentPage(call, { kind: 'look', page, suggestions }));
}

/** Every item is looked up first, so that a wrong id fails before the phone is touched. */
export async function act(call: Call, asked: AskedStep[]): Promise<Acted> {
  const steps: ActStep[] = [];
  let holder: { sessionId: string; page: string } | undefined;
  for (const step of asked) {
    if (step.action !== 'go_to') {
      steps.push(step);
      continue;
    }
    const { folder } = await call.project.item(step);
    holder = { sessionId: folder.session.sessionId, page: requirePage(folder) };
    steps.push({ ...step, sessionId: holder.sessionId });
  }
  const action = { kind: 'act', sessionId: holder?.sessionId, steps } as const;
  return Acted.parse(
    await (holder ? ask(call, action, holder.page) : askCurrentPage(call, action)),
  );
}
