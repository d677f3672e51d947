import { mergedRecords } from '../../src/core/session/agent-records';

/** A browser's database, as far as folders and bundles see it. */
export class MemoryStore {
  sessions = new Map();

  async load(sessionId) {
    return this.sessions.get(sessionId);
  }

  async put(contents) {
    const { session } = contents;
    const before = this.sessions.get(session.sessionId);
    this.sessions.set(session.sessionId, {
      ...contents,
      records: mergedRecords(
        session,
        mergedRecords(session, [], before?.records ?? []),
        contents.records,
      ),
      artifacts: new Map([...(before?.artifacts ?? []), ...contents.artifacts]),
    });
  }

  async addRecords(sessionId, records) {
    const before = this.sessions.get(sessionId);
    if (before) await this.put({ ...before, records });
  }
}
