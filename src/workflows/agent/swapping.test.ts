import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Colleague, expectCovered, throughZip } from '../../../tests/support/colleagues';
import { FakeProject } from '../../../tests/support/fake-project';
import { RuleError } from '../../core/errors';
import { readContents, readFolders } from '../../core/files/read-folder';
import { followUpChange } from '../../core/handoff/handoffs';
import { commentsOf } from '../../core/merge/merge-item';
import { withAgentRecords } from '../../core/session/agent-records';
import { replay } from '../../core/session/events';
import { currentRound } from '../../core/session/rounds';
import { emptySession, findItem, findScreen, isEditable } from '../../core/session/session';
import { claimOrSettle, waitForItem } from './items';
import { importSessions } from './sessions';

const oneOf = (values, pick) => values[pick % values.length];
const idsIn = ({ items, screens }) =>
  [...items, ...screens].map((each) => each.itemId ?? each.screenId);

/** All that the two reviewers must agree on. */
const essence = ({ name, items, screens }) => ({
  name,
  screens: screens
    .map(({ screenId, displayName, covers = [] }) => [
      screenId,
      displayName,
      covers.map(({ top }) => top).sort(),
    ])
    .sort(),
  items: items.map((item) => [
    item.itemId,
    item.sequenceNumber,
    commentsOf(item),
    item.severity,
    item.status,
    currentRound(item),
    item.thread?.map(({ kind, text }) => `${kind} ${text}`).sort(),
  ]),
});

class World {
  project = new FakeProject();
  agents = [0, 1].map(() => ({ server: this.project.agent() }));
  /** Every bundle ever made. Any of them can be imported at any time. */
  bundles = [];
  /** The item of each wording and thread entry, and the wordings that a reviewer who saw them replaced. */
  written = new Map();
  replaced = new Set();
  deleted = new Set();
  overruled = false;
  texts = 0;

  constructor(reviewers, totals) {
    Object.assign(this, { reviewers, totals });
  }

  async add(who, pick) {
    const text = `text ${++this.texts}`;
    await who.add([text], pick % 2 ? oneOf(who.session.screens, pick >> 1) : undefined);
    this.written.set(text, who.session.items.at(-1).itemId);
  }

  async reword(who, _, item) {
    if (!item || !isEditable(item)) return;
    const comment = `text ${++this.texts}`;
    this.replaced.add(item.comment);
    this.written.set(comment, item.itemId);
    await who.edit(item, { comment });
  }

  async rate(who, pick, item) {
    if (item && isEditable(item)) await who.edit(item, { severity: oneOf(['high', 'low'], pick) });
  }

  async choose(who, pick) {
    const item = who.session.items.find(({ otherComments }) => otherComments);
    if (!item) return;
    const comment = oneOf(commentsOf(item), pick);
    for (const other of commentsOf(item)) if (other !== comment) this.replaced.add(other);
    if (comment !== item.comment) await who.edit(item, { comment });
    await who.change('web.keepComment', { itemId: item.itemId });
  }

  async answer(who, _, item) {
    if (!item) return;
    const text = `text ${++this.texts}`;
    const batch = { batchId: `batch-${this.texts}`, now: who.now };
    const change = followUpChange(who.session, item, { reason: 'answer', text }, batch);
    this.written.set(text, item.itemId);
    await who.work((review) => review.apply([change]));
  }

  async rename(who, pick) {
    const { screenId } = oneOf(who.session.screens, pick) ?? {};
    if (screenId) await who.change('web.renameScreen', { screenId, displayName: `At ${who.now}` });
    await who.change('web.edit', { name: `At ${who.now}` });
  }

  async delete(who, pick, item) {
    if (!item) return;
    const { itemId, screenId } = item;
    this.deleted.add(pick < 3 ? screenId : itemId);
    if (pick < 3) await who.change('web.deleteScreen', { screenId });
    else await who.change('web.deleteItem', { itemId });
  }

  async cover(who, pick) {
    const screen = oneOf(who.session.screens, pick >> 2);
    if (screen) await who.cover(screen, pick % 3);
  }

  async export(who) {
    this.bundles.push(await who.export());
  }

  async swap(who, pick) {
    await this.export(this.reviewers.find((other) => other !== who));
    await this.take(who, this.bundles.at(-1), pick);
  }

  importOld(who, pick) {
    return this.take(who, oneOf(this.bundles, pick), pick);
  }

  async take(who, bundle, pick) {
    const answer = ['keep', 'restore'][pick] ?? 'delete';
    const before = who.session;
    const { shown, outcome, arrivals } = await who.import(bundle, answer);
    const after = idsIn(who.session);
    this.overruled ||= answer !== 'delete';
    expect(shown).toEqual(
      expect.arrayContaining(idsIn(before).filter((id) => !after.includes(id))),
    );
    const returned = after.filter((id) => who.everHad.has(id) && !idsIn(before).includes(id));
    if (answer !== 'restore') expect(returned).toEqual([]);
    for (const { screenId, covers = [] } of [...before.screens, ...bundle.session.screens])
      expect(
        findScreen(who.session, screenId)?.covers ?? (after.includes(screenId) ? [] : covers),
      ).toEqual(expect.arrayContaining(covers));
    await this.expectSound(who.contents);
    this.totals.merges += Number(outcome === 'merged');
    this.totals.deletions += Number(shown.length > 0);
    for (const kind of ['conflicts', 'renumbered']) this.totals[kind] += arrivals[kind].length;
    return outcome;
  }

  async expectSound(contents) {
    const { session, events, records } = contents;
    const numbers = session.items.map(({ sequenceNumber }) => sequenceNumber);
    const batches = session.handoffBatches.map(({ sequenceNumber }) => sequenceNumber);
    for (const values of [idsIn(session), numbers, batches, events.map(({ eventId }) => eventId)])
      expect(values.length).toBe(new Set(values).size);
    const replayed = replay(emptySession('review-1', '', 0), events, expect.unreachable);
    expect(essence(withAgentRecords(replayed, records))).toEqual(
      essence(withAgentRecords(session, records)),
    );
    await expectCovered(contents);
  }

  async inProject() {
    const { folders, skipped } = await readFolders(this.project.tree);
    expect([folders.length, skipped]).toEqual([1, []]);
    return readContents(this.project.tree, folders[0]);
  }

  async toProject(who) {
    await this.export(who);
    await importSessions(this.project.agent().project, [this.bundles.at(-1)]);
  }

  async fromProject(who, pick) {
    this.bundles.push(await this.inProject());
    await this.expectSound(this.bundles.at(-1));
    await this.take(who, this.bundles.at(-1), pick);
  }

  async claim(_, pick) {
    const agent = oneOf(this.agents, pick);
    if (agent.holds) return;
    const wanted = pick > 5 && (await this.inProject()).session.items[0];
    const itemId = wanted
      ? (await claimOrSettle(agent.server.project, { itemId: wanted.itemId }, { kind: 'claim' }))
          .itemId
      : (await waitForItem(agent.server, { waitSeconds: 0 }, () => {}))?.result.itemId;
    if (!itemId) return;
    const round = currentRound(findItem((await this.inProject()).session, itemId));
    agent.holds = { itemId, round };
    expect(this.agents[0].holds).not.toEqual(this.agents[1].holds);
    this.totals.claims++;
  }

  async settle(_, pick) {
    const agent = oneOf(this.agents, pick);
    const { itemId } = agent.holds ?? {};
    agent.holds = undefined;
    if (!findItem((await this.inProject()).session, itemId)) return;
    const text = `text ${++this.texts}`;
    const status = pick > 5 ? 'needs_clarification' : 'resolved';
    this.written.set(text, itemId);
    await claimOrSettle(agent.server.project, { itemId }, { kind: 'outcome', status, text });
  }

  async die(_, pick) {
    oneOf(this.agents, pick).server.kill();
    this.agents[pick % 2] = { server: this.project.agent() };
    await this.project.pass(pick > 3 ? 40_000 : 1000);
  }
}

const STEPS =
  `add add reword reword reword rate choose answer rename delete cover cover export swap swap
  swap importOld toProject toProject fromProject claim claim claim settle die`.split(/\s+/);
const plans = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(1), fc.nat(11)), {
  minLength: 12,
  maxLength: 36,
  size: 'max',
});

it(
  'ends with one review, nothing lost, doubled or uncovered, however bundles are swapped and agents die',
  { timeout: 600_000 },
  async () => {
    const totals = { merges: 0, conflicts: 0, renumbered: 0, deletions: 0, claims: 0 };
    await fc.assert(
      fc.asyncProperty(plans, fc.constantFrom(1000, 2000, 9000), async (plan, otherClock) => {
        const reviewers = [await Colleague.starting('first', 'second'), new Colleague(otherClock)];
        const [ann, ben] = reviewers;
        const world = new World(reviewers, totals);
        await world.toProject(ann);
        await ben.import(await throughZip(ann.contents));
        const screenOf = new Map();
        for (const who of reviewers) who.everHad = new Set(idsIn(who.session));

        for (const [step, index, pick] of plan) {
          const who = reviewers[index];
          await world[step](who, pick, oneOf(who.session.items, pick)).catch((error) => {
            if (!(error instanceof RuleError)) throw error;
          });
          for (const id of idsIn(who.session)) who.everHad.add(id);
          for (const { itemId, screenId } of who.session.items) screenOf.set(itemId, screenId);
        }

        // Where one kept what the other deleted, they differ until the other restores it.
        const answer = world.overruled ? 1 : 2;
        await world.take(ann, await throughZip(await world.inProject()), answer);
        for (const who of [ben, ann, ben, ann]) await world.swap(who, answer);
        await world.take(ben, ann.contents, answer);
        expect(essence(ben.session)).toEqual(essence(ann.session));
        expect(await world.take(ann, ben.contents, 2)).toBe('unchanged');
        expect(await world.take(ben, ann.contents, 2)).toBe('unchanged');
        expect(reviewers.map(({ store }) => store.sessions.size)).toEqual([1, 1]);

        const texts = ann.session.items.flatMap((item) => [
          ...commentsOf(item),
          ...(item.thread ?? []).flatMap(({ text }) => text ?? []),
        ]);
        expect(texts).toEqual([...new Set(texts)]);
        const wasDeleted = (id) => world.deleted.has(id) || world.deleted.has(screenOf.get(id));
        for (const [text, itemId] of world.written)
          if (!wasDeleted(itemId) && !world.replaced.has(text)) expect(texts).toContain(text);

        await world.toProject(ben);
        const inProject = await world.inProject();
        await world.expectSound(inProject);
        const neverDeleted = ({ items }) => items.filter(([itemId]) => !wasDeleted(itemId));
        expect(neverDeleted(essence(inProject.session))).toEqual(
          neverDeleted(essence(ben.session)),
        );
      }),
      {
        seed: Number(process.env.SEED ?? 11),
        numRuns: Number(process.env.RUNS ?? 25),
        endOnFailure: !process.env.SHRINK,
      },
    );
    for (const [kind, total] of Object.entries(totals)) expect(total, kind).toBeGreaterThan(3);
  },
);
