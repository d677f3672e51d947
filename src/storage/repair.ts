import { recordKey } from '../core/session/agent-records';
import { SessionEvent } from '../core/schema/event';
import { Item } from '../core/schema/item';
import { Attachment } from '../core/schema/runtime-evidence';
import { Screen } from '../core/schema/screen';
import { HandoffBatch, Session, SessionSummary, UNKNOWN_PACKAGE } from '../core/schema/session';
import { AgentRecord } from '../core/schema/web';
import { blankScreen } from '../core/screen/screen';
import { headOf, replay } from '../core/session/events';
import { emptySession } from '../core/session/session';
import { database, inSession, PART_IDS, PARTS, transact, type SessionRow } from './database';
import { commitSession } from './sessions';

const SHAPES = {
  screens: Screen,
  items: Item,
  handoffBatches: HandoffBatch,
  runtimeEvidence: Attachment,
};

function isSoundRow(row: SessionRow | null): boolean {
  const { session, summary, ids } = row ?? {};
  return (
    Session.safeParse(session).success &&
    SessionSummary.safeParse(summary).success &&
    PARTS.every((part) => Array.isArray(ids?.[part]))
  );
}

/** A damaged event keeps its place in the chain, under the id that its successor names. */
function mended(rows: unknown[], numbers: number[]): SessionEvent[] {
  const events = rows.map((row) => SessionEvent.safeParse(row).data);
  return numbers.map(
    (sequenceNumber, at) =>
      events[at] ?? {
        version: 1,
        eventId: events[at + 1]?.parentEventId ?? `lost-${sequenceNumber}`,
        sequenceNumber,
        epochMillis: events[at - 1]?.epochMillis ?? 0,
        actor: 'web',
        type: 'web.emptied',
        payload: {},
        parentEventId: events[at - 1]?.eventId,
      },
  );
}

/**
 * Checks each record of a session. A damaged one is made again from the session's history, so the
 * two back each other. Returns how many were damaged, and how many of those nothing could restore.
 */
export async function repairSession(sessionId: string): Promise<{ damaged: number; lost: number }> {
  const db = await database();
  const range = inSession(sessionId);
  const stored = await db.get('sessions', sessionId);
  if (stored === undefined) return { damaged: 0, lost: 0 };
  const row = isSoundRow(stored) ? stored : undefined;
  const eventRows = await db.getAll('events', range);
  const recordRows = await db.getAll('agentRecords', range);
  const records = recordRows.flatMap((record) => AgentRecord.safeParse(record).data ?? []);
  let lost = recordRows.length - records.length;
  let damaged =
    lost +
    Number(!row) +
    eventRows.filter((event) => !SessionEvent.safeParse(event).success).length;

  const sound = new Map<string, unknown>();
  for (const part of PARTS) {
    for (const value of await db.getAll(part, range)) {
      const parsed: Record<string, unknown> | undefined = SHAPES[part].safeParse(value).data;
      if (parsed) sound.set(`${part} ${String(parsed[PART_IDS[part]])}`, parsed);
    }
    damaged += row?.ids[part].filter((id) => !sound.has(`${part} ${id}`)).length ?? 0;
  }
  if (damaged === 0) return { damaged, lost };

  const events = mended(
    eventRows,
    (await db.getAllKeys('events', range)).map(([, number]) => number),
  );
  const replayed = replay(
    emptySession(sessionId, UNKNOWN_PACKAGE, events[0]?.epochMillis ?? 0),
    events,
    () => {},
  );
  const parts = PARTS.map((part) => {
    const again = new Map(
      replayed[part].map((value: Record<string, unknown>) => [
        String(value[PART_IDS[part]]),
        value,
      ]),
    );
    const kept = [...sound.keys()]
      .filter((key) => key.startsWith(`${part} `))
      .map((key) => key.slice(part.length + 1));
    const values = (row?.ids[part] ?? [...new Set([...again.keys(), ...kept])]).map(
      (id) => sound.get(`${part} ${id}`) ?? again.get(id),
    );
    lost += values.filter((value) => !value).length;
    return [part, values.filter(Boolean)];
  });
  const session = Session.parse({ ...(row?.session ?? replayed), ...Object.fromEntries(parts) });
  // A request outlasts the screen that it was on.
  for (const { screenId, createdAtEpochMillis } of session.items) {
    if (!session.screens.some((screen) => screen.screenId === screenId))
      session.screens.push(blankScreen(screenId, createdAtEpochMillis, 'file'));
  }

  await commitSession({
    after: { session, records, head: headOf(events) },
    events: [],
    rewritten: events,
  });
  const usable = new Set(records.map(recordKey));
  const unusable = (await db.getAllKeys('agentRecords', range)).filter(
    ([, key]) => !usable.has(key),
  );
  await transact((tx) => unusable.map((key) => tx.objectStore('agentRecords').delete(key)));
  return { damaged, lost };
}
