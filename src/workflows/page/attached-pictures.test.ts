import { describe, expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { fillDisk, openPage, pauseAt } from '../../../tests/support/page';
import { redo, undo, updatePin } from '../../core/draft/history';
import { unpackBundle } from '../../core/files/bundle';
import { bytesOf, MemoryTree } from '../../core/files/file-tree';
import { writeFolder } from '../../core/files/write-folder';
import { rect } from '../../core/screen/geometry';
import { replay } from '../../core/session/events';
import { isAttached } from '../../core/session/layout';
import { emptySession } from '../../core/session/session';
import { decodeText } from '../../core/text';
import { database } from '../../storage/database';
import { attachPictures, coverPicture, deletePicture, ownerFor } from './attached-pictures';
import { recapture, undoRecapture } from './recapture';
import { sendReply } from './reply';
import { discardDraft, saveDraft } from './save';
import { exportBundle, sendToAgent } from './send';

const file = (name) => new File([name], `${name}.png`);
const names = (pictures = []) => pictures.map(({ name }) => name);
const BOX = rect(0, 0, 10, 10);

/** The contents of the attached pictures in the database. */
async function stored() {
  const db = await database();
  const keys = (await db.getAllKeys('artifacts')).filter(([, key]) => isAttached(key));
  const blobs = await Promise.all(keys.map((key) => db.get('artifacts', key)));
  return (await Promise.all(blobs.map((blob) => blob.text()))).sort();
}

async function exported(page, sessionId) {
  const bundle = await exportBundle(page, sessionId, 'owner');
  const [{ artifacts }] = (await unpackBundle(await bytesOf(bundle))).sessions;
  return Promise.all([...artifacts].flatMap(([key, blob]) => (isAttached(key) ? blob.text() : [])));
}

async function pinned(...files) {
  const page = await openPage();
  const { sessionId, items } = await page.annotate([NOTES.save, 'Like this']);
  const pin = { kind: 'pin', sessionId, id: items[0].draftItemId };
  await attachPictures(page, pin, files.map(file));
  await page.drafts.flush();
  const edit = (change) => {
    page.drafts.update(page.drafts.open.workspaceId, change);
    return page.drafts.flush();
  };
  return { page, pin, sessionId, edit, pictures: () => page.drafts.open.items[0].pictures };
}

/** A request with a picture, on which the agent has given an outcome. */
async function settled(status) {
  const { page, sessionId } = await pinned('mock');
  await sendToAgent(page, sessionId);
  const [{ itemId, handoffBatchId: batchId }] = page.sessions.current.items;
  const outcome = { kind: 'outcome', status, createdAtEpochMillis: page.clock.now() };
  await page.sessions.addRecords(sessionId, [{ version: 1, itemId, batchId, n: 0, ...outcome }]);
  return { page, sessionId, itemId, item: () => page.sessions.current.items[0] };
}

describe('in a draft', () => {
  it('undoes and redoes adding and deleting, also after a reload', async () => {
    const { page, pin, edit, pictures } = await pinned('a', 'b');
    await deletePicture(page, pin, pictures()[0].pictureId);
    await edit(undo);
    expect(names(pictures())).toEqual(['a.png', 'b.png']);
    await edit(undo);
    const reloaded = await openPage({ keepsDatabase: true });
    expect(names(redo(reloaded.drafts.waiting[0]).items[0].pictures)).toEqual(['a.png', 'b.png']);
    expect(await stored()).toEqual(['a', 'b']);
  });

  it('drops a file once no undo or redo can bring it back', async () => {
    const { pin, edit } = await pinned('a');
    await edit(undo);
    await edit((draft) => updatePin(draft, pin.id, { severity: 'high' }));
    expect(await stored()).toEqual([]);
  });

  it('leaves nothing behind a discarded draft, and only what is saved behind a finished one', async () => {
    const first = await pinned('a');
    await saveDraft(first.page, 'keep');
    await Promise.all([
      discardDraft(first.page, first.page.drafts.open),
      first.page.answer('Discard'),
    ]);
    expect(await stored()).toEqual([]);

    const { page, pin, pictures } = await pinned('a', 'b');
    await deletePicture(page, pin, pictures()[0].pictureId);
    await saveDraft(page, 'close');
    expect(await stored()).toEqual(['b']);
  });

  it('brings back by undo a picture whose deletion was saved', async () => {
    const { page, pin, sessionId, edit, pictures } = await pinned('a');
    await saveDraft(page, 'keep');
    await deletePicture(page, pin, pictures()[0].pictureId);
    await saveDraft(page, 'keep');
    expect(JSON.stringify((await page.sessions.contents(sessionId)).events)).not.toContain('a.png');
    await edit(undo);
    expect(await exported(page, sessionId)).toEqual(['a']);
    expect(page.sessions.current.items[0].deletedPictureIds).toBeUndefined();
  });

  it('keeps them through a recapture and its undo', async () => {
    const { page, pin, pictures } = await pinned('a');
    await saveDraft(page, 'keep');
    await recapture(page, page.drafts.open);
    await attachPictures(page, pin, [file('b')]);
    await undoRecapture(page);
    expect(names(pictures())).toEqual(['a.png', 'b.png']);
    expect(await stored()).toEqual(['a', 'b']);
  });

  it('covers the saved item and the undo history too', async () => {
    const { page, pin, edit, pictures } = await pinned('a', 'b');
    await saveDraft(page, 'keep');
    await Promise.all([
      coverPicture(page, pin, pictures()[0].pictureId, BOX),
      page.answer('Cover'),
    ]);
    await edit(undo);
    expect(pictures()[0].covers).toEqual([BOX]);
    expect(page.sessions.current.items[0].pictures[0].covers).toEqual([BOX]);
    expect(await stored()).toEqual(['b', 'covered']);
  });

  it('saves a picture that was still being read when Done was pressed', async () => {
    const { page, pin } = await pinned();
    const reading = pauseAt(page.pictures, 'readAttached');
    void attachPictures(page, pin, [file('slow')]);
    const saving = saveDraft(page, 'close');
    await reading.reached;
    reading.resume();
    await saving;
    expect(names(page.sessions.current.items[0].pictures)).toEqual(['slow.png']);
  });

  it('takes six, and names the limit once', async () => {
    const { page, pictures } = await pinned(...'abcdefgh');
    expect(pictures()).toHaveLength(6);
    expect(await stored()).toHaveLength(6);
    expect(page.told()).toEqual([expect.stringMatching(/^[^\n]*more than 6 pictures[^\n]*$/)]);
  });

  it('exports them all when the disk is full', async () => {
    const { page, pin, sessionId } = await pinned('stored');
    fillDisk();
    await attachPictures(page, pin, [file('unstored')]);
    expect(await exported(page, sessionId)).toEqual(['stored', 'unstored']);
  });
});

describe('on a saved request', () => {
  it('sends the request again after a picture is added', async () => {
    const { page, sessionId } = await pinned();
    await sendToAgent(page, sessionId);
    await attachPictures(page, ownerFor(sessionId, page.sessions.current.items[0]), [file('a')]);
    expect(await sendToAgent(page, sessionId)).toBe(1);
    expect(page.sessions.current.handoffBatches[1].markdownSnapshot).toMatch(
      /attached picture 1 \(with the request, "a.png", 40×20\): \.fixthis\/.*\/attached\/.*\.png/,
    );
  });

  it('sends an answer that is only a picture, after a reload', async () => {
    const { page, sessionId, item } = await settled('needs_clarification');
    await attachPictures(page, ownerFor(sessionId, item()), [file('blue')]);
    const reloaded = await openPage({ keepsDatabase: true });
    expect(await exported(reloaded, sessionId)).toEqual(['mock', 'blue']);
    const said = reloaded.sessions.current.items[0].thread.at(-1);
    expect([said.kind, names(said.pictures)]).toEqual(['answer', ['blue.png']]);
  });

  it('drops the pictures of a cancelled reopening, and of a deleted request', async () => {
    const { page, sessionId, itemId, item } = await settled('resolved');
    await attachPictures(page, ownerFor(sessionId, item()), [file('wrong')]);
    await page.replies.clear(sessionId, itemId);
    expect(await stored()).toEqual(['mock']);
    await attachPictures(page, ownerFor(sessionId, item()), [file('wrong')]);
    await page.sessions.apply({ sessionId }, { type: 'web.deleteItem', payload: { itemId } });
    expect(await stored()).toEqual([]);
  });

  it('covers and deletes in the database, the folder and the history', async () => {
    const { page, sessionId, itemId, item } = await settled('resolved');
    await attachPictures(page, ownerFor(sessionId, item()), [file('secret')]);
    await sendReply(page, sessionId, itemId, {});
    const tree = new MemoryTree();
    const folder = async () => {
      await writeFolder(tree, await page.sessions.contents(sessionId), { owner: 'db' });
      return [...tree.files].map(([path, bytes]) => `${path} ${decodeText(bytes)}`);
    };
    expect((await folder()).find((each) => each.includes('/session.json'))).not.toContain(
      'pictureId',
    );

    const owner = { kind: 'item', sessionId, id: itemId };
    const { pictureId } = item().pictures[0];
    const secretId = item().rounds.at(-1).pictures[0].pictureId;
    // The size of a file does not tell that it has changed.
    page.pictures.paintBoxes = async () => new Blob(['####']);
    await Promise.all([coverPicture(page, owner, pictureId, BOX), page.answer('Cover')]);
    await Promise.all([deletePicture(page, owner, secretId), page.answer('Delete')]);
    expect(await stored()).toEqual(['####']);
    const files = await folder();
    expect(files.filter((each) => each.includes('secret'))).toEqual([]);
    expect(files).toContainEqual(expect.stringContaining(`${pictureId}.png ####`));
    const { session, events } = await page.sessions.contents(sessionId);
    expect(JSON.stringify([session, events])).not.toContain('secret');
    expect(replay(emptySession(sessionId, '', 0), events, expect.fail).items).toEqual(
      session.items,
    );
  });
});
