import { mergedRecords } from '../../src/core/files/record-files';

/** A browser's database, as far as folders and bundles see it. */
export class MemoryShelf {
  sessions = new Map();

  async eventIds(sessionId) {
    return this.sessions.get(sessionId)?.events.map(({ eventId }) => eventId);
  }

  async load(sessionId) {
    return this.sessions.get(sessionId);
  }

  async store(contents) {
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
    if (before) await this.store({ ...before, records });
  }
}
