import fc from 'fast-check';
import { expect, it } from 'vitest';
import { draftWith, Review, screenFrom } from '../../../tests/support/fixtures';
import { MemoryStore } from '../../../tests/support/memory-store';
import { RuleError } from '../errors';
import { followUpChange } from '../handoff/handoffs';
import { queue } from '../queue';
import { withAgentRecords } from '../session/agent-records';
import { currentRound, editChange } from '../session/rounds';
import { isEditable, isWaiting } from '../session/session';
import { waitingItems } from '../session/work-queue';
import { importIntoProject, recordAgentAction, refreshSnapshot } from './agent-folder';
import { MemoryTree } from './file-tree';
import { adoptSession, followSession, importSession } from './intake';
import { syncFolder, takeOver } from './page-folder';
import { readContents, readFolder, readFolders } from './read-folder';

const ID = 'review-1';

class Crash extends Error {}

/** One process's view of the disk. It lets others in at every step, and dies after so many writes. */
function viewOf(disk, random, writesLeft, browser) {
  const view = {};
  const yielded = async () => {
    for (let turns = random() % 8; turns > 0; turns--) await null;
  };
  const writing = async () => {
    await yielded();
    if (writesLeft-- <= 0) throw new Crash();
  };
  for (const name of ['read', 'stat', 'list'])
    view[name] = (path) => yielded().then(() => disk[name](path));
  view.remove = (path) => writing().then(() => disk.remove(path));
  view.write = async (path, bytes) => {
    // A browser makes an empty file first.
    if (browser && !disk.files.has(path))
      await writing().then(() => disk.create(path, new Uint8Array()));
    await writing();
    await disk.write(path, bytes);
  };
  view.create = browser
    ? async (path, bytes) => !(await view.stat(path))?.size && (await view.write(path, bytes), true)
    : (path, bytes) => writing().then(() => disk.create(path, bytes));
  return view;
}

class World {
  disk = new MemoryTree();
  pages = {
    A: { store: new MemoryStore(), owns: true },
    B: { store: new MemoryStore(), owns: false },
  };
  shimLock = queue();
  /** Each item's author, each record that an agent saw stored, and each exclusive claim. */
  written = new Map();
  deleted = new Set();
  said = [];
  claims = [];
  clock = 2000;

  async edit(name, pick, change) {
    const { store, owns } = this.pages[name];
    const contents = await store.load(ID);
    if (!contents || !owns) return;
    const review = Object.assign(new Review(), {
      session: contents.session,
      events: contents.events,
      now: (this.clock += 10),
    });
    const seen = withAgentRecords(contents.session, contents.records);
    change(review, seen.items[pick % seen.items.length], seen);
    await store.put({ ...review.contents, records: contents.records });
  }

  add(_, name) {
    return this.edit(name, 0, (review) => {
      review.save(draftWith([[[9, 9, 99, 99], 'Fix']], screenFrom(''))).send();
      this.written.set(review.items.at(-1).itemId, name);
    });
  }

  reword(_, name, pick) {
    return this.edit(
      name,
      pick,
      (review, item) =>
        item &&
        isEditable(item) &&
        review.apply([editChange(item, { comment: `Fix ${pick}` })]).send(),
    );
  }

  answer(_, name, pick) {
    return this.edit(name, pick, (review, item, seen) => {
      if (item)
        review.apply([
          followUpChange(
            seen,
            item,
            { reason: 'answer', text: `answer ${this.clock}` },
            { batchId: `b${this.clock}`, now: this.clock },
          ),
        ]);
    });
  }

  delete(_, name, pick) {
    return this.edit(
      name,
      pick,
      (review, item) =>
        item &&
        this.deleted.add(item.itemId) &&
        review.change('web.deleteItem', { itemId: item.itemId }),
    );
  }

  async sync(tree, name) {
    const page = this.pages[name];
    const contents = await page.store.load(ID);
    if (!contents) return;
    const { owner, records, ahead } = await syncFolder(tree, contents, {
      owner: name,
      liveEvents: 4,
    });
    if (ahead) await followSession(page.store, ahead);
    await page.store.addRecords(ID, records);
    page.owns = owner === name;
  }

  async takeOver(tree, name) {
    const page = this.pages[name];
    await takeOver(tree, ID, { owner: name, liveEvents: 4 }, async (theirs) => {
      await adoptSession(page.store, theirs);
      return page.store.load(ID);
    });
    page.owns = true;
  }

  async importFromProject(tree, name, pick) {
    const { folders } = await readFolders(tree);
    if (folders.length > 0)
      await importSession(
        this.pages[name].store,
        await readContents(tree, folders[pick % folders.length]),
      );
  }

  async importBundle(tree, _, pick) {
    const contents = await this.pages['AB'[pick % 2]].store.load(ID);
    if (contents) await this.shimLock(() => importIntoProject(tree, contents));
  }

  async next(tree) {
    const [first] = waitingItems((await readFolders(tree)).folders.map(({ session }) => session));
    if (!first) return;
    const ids = { sessionId: first.session.sessionId, itemId: first.item.itemId };
    const claimed = await recordAgentAction(tree, ids, { kind: 'claim' }, ++this.clock, (item) =>
      isWaiting(item) ? { roundId: currentRound(item) } : undefined,
    );
    if (claimed) this.claims.push(`${ids.sessionId} ${ids.itemId} ${currentRound(claimed)}`);
  }

  async say(tree, pick, action) {
    const all = (await readFolders(tree)).folders.flatMap(({ session }) =>
      session.items.map(({ itemId }) => ({ sessionId: session.sessionId, itemId })),
    );
    const ids = all[pick % all.length];
    if (!ids) return;
    const text = `said ${++this.clock}`;
    await recordAgentAction(tree, ids, { ...action, text }, this.clock);
    this.said.push({ ...ids, text });
    await this.shimLock(() => refreshSnapshot(tree, ids.sessionId, '/project'));
  }

  reply(tree, _, pick) {
    return this.say(tree, pick, { kind: 'reply' });
  }

  resolve(tree, _, pick) {
    return this.say(tree, pick, { kind: 'outcome', status: 'resolved' });
  }
}

const step = (...names) =>
  fc.option(
    fc.record({
      name: fc.constantFrom(...names),
      pick: fc.nat(9),
      writes: fc.oneof(fc.constant(Infinity), fc.nat(16)),
    }),
    { freq: 4 },
  );
const pageStep = step(
  'add',
  'add',
  'reword',
  'answer',
  'delete',
  'sync',
  'sync',
  'sync',
  'sync',
  'takeOver',
  'importFromProject',
);
const shimStep = step('next', 'next', 'reply', 'resolve', 'importBundle');
const rounds = fc.array(fc.record({ A: pageStep, B: pageStep, shim1: shimStep, shim2: shimStep }), {
  minLength: 8,
  maxLength: 20,
});

const viewed = ({ session, records }) => withAgentRecords(session, records);
const essence = ({ items }) =>
  items.map(({ itemId, comment, status, thread = [] }) => [
    itemId,
    comment,
    status,
    thread.map(({ kind, text }) => `${kind} ${text}`),
  ]);

it(
  'loses and doubles nothing, however pages, shims, take-overs, imports and crashes interleave',
  { timeout: 120_000 },
  async () => {
    const totals = { said: 0, claims: 0, crashes: 0, copies: 0 };
    await fc.assert(
      fc.asyncProperty(rounds, fc.integer({ min: 1, max: 2 ** 30 }), async (plan, seed) => {
        const random = () => (seed = (seed * 48271) % 2147483647);
        const world = new World();
        const { disk, pages } = world;
        await pages.A.store.put(new Review().contents);
        await world.add(disk, 'A');

        for (const round of plan) {
          const steps = Object.entries(round).filter(([, each]) => each);
          await Promise.all(
            steps.map(([actor, { name, pick, writes }]) =>
              world[name](viewOf(disk, random, writes, actor in pages), actor, pick).catch(
                (error) => {
                  if (error instanceof Crash) totals.crashes++;
                  else if (!(error instanceof RuleError)) throw error;
                },
              ),
            ),
          );
          expect((await readFolders(disk)).skipped).toEqual([]);
        }

        // Things settle: each page has a last turn at the folder.
        for (const name of ['A', 'B', 'A', 'B']) await world.sync(disk, name);
        const { owner } = (await readFolder(disk, ID)) ?? {};
        if (owner in pages) {
          expect(essence((await readFolder(disk, ID)).session)).toEqual(
            essence(viewed(await pages[owner].store.load(ID))),
          );
        }
        for (const name of ['B', 'A']) await world.takeOver(disk, name);

        const inFolder = (await readFolders(disk)).folders.map(({ session }) => session);
        const inBrowser = (name) => [...pages[name].store.sessions.values()].map(viewed);
        const everywhere = [...inFolder, ...inBrowser('A'), ...inBrowser('B')];
        for (const { items } of everywhere) {
          const texts = items.flatMap(({ itemId, thread = [] }) => [
            itemId,
            ...thread.flatMap(({ text }) => text ?? []),
          ]);
          expect(texts).toEqual([...new Set(texts)]);
        }
        const has = (sessions, itemId, text) =>
          sessions.some(({ items }) =>
            items.some(
              (item) =>
                item.itemId === itemId &&
                (!text || item.thread?.some((entry) => entry.text === text)),
            ),
          );
        for (const [itemId, author] of world.written)
          expect(world.deleted.has(itemId) || has(inBrowser(author), itemId)).toBe(true);
        for (const { sessionId, itemId, text } of world.said.filter(
          (each) => !world.deleted.has(each.itemId),
        )) {
          expect(
            has(sessionId === ID ? [...inBrowser('A'), ...inBrowser('B')] : inFolder, itemId, text),
            text,
          ).toBe(true);
        }
        expect(world.claims).toEqual([...new Set(world.claims)]);

        totals.said += world.said.length;
        totals.claims += world.claims.length;
        totals.copies += everywhere.filter(({ copyOf }) => copyOf).length;
      }),
      { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 120) },
    );
    for (const total of Object.values(totals)) expect(total).toBeGreaterThan(30);
  },
);
