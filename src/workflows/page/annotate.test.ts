import { describe, expect, it } from 'vitest';
import { composeButton, hierarchy, NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { annotateFiles, annotatePhone, restoreFrame } from './annotate';
import { discardDraft } from './save';

const OTHER_XML = hierarchy(composeButton('Sign in', 200));
const codesOf = ({ screen }) => screen.errors.map(({ code }) => code);
const files = (name) => [new File([], `${name}.png`), new File([NOTES_XML], `${name}.xml`)];

it('takes pins before the tree is there, and snaps them to its elements', async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  page.pin(NOTES.save, 'Bigger');
  expect(page.drafts.open).toMatchObject({ lifecycle: 'capturing', items: [{ label: 'Point' }] });
  tree.resume();
  await page.drafts.captured;
  expect(page.drafts.open).toMatchObject({ lifecycle: 'editing', items: [{ targetType: 'node' }] });
});

it('opens one draft in one session for a double click', async () => {
  const page = await openPage();
  const first = annotatePhone(page).then(() => page.drafts.open.workspaceId);
  await annotatePhone(page);
  await page.drafts.captured;
  expect(page.drafts.open.workspaceId).toBe(await first);
  expect(page.drafts.open.sessionId).toBe(page.sessions.current.sessionId);
});

it('says so when the screen changed between the picture and the tree', async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  page.device.xml = OTHER_XML;
  tree.resume();
  await page.drafts.captured;
  expect(codesOf(page.drafts.open)).toEqual(['SCREEN_CHANGED_DURING_CAPTURE']);
});

it('keeps the picture and the pins when the phone is lost halfway', async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  page.pin(NOTES.save, 'Bigger');
  tree.fail(new Error('Unplugged'));
  await page.drafts.captured;
  expect(page.drafts.open).toMatchObject({ lifecycle: 'editing', items: [{ comment: 'Bigger' }] });
  expect(codesOf(page.drafts.open)).toEqual(['ROOT_DISCOVERY_FAILED']);
  expect(page.drafts.picture).toBeDefined();
});

it("lands nothing of a discarded draft's capture on the next draft", async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  const late = page.drafts.captured;
  await discardDraft(page, page.drafts.open);
  await annotateFiles(page, new File([], 'bare.png'));
  tree.resume();
  await late;
  expect(page.drafts.open.screen).toMatchObject({ displayName: 'bare', roots: [], errors: [] });
});

it("offers the preview's frame if the phone had already left it", async () => {
  const page = await openPage();
  page.device.xml = OTHER_XML;
  const { workspaceId } = await page.annotate();
  expect(page.drafts.earlierFrame).toBe(page.phone.frame);
  restoreFrame(page, workspaceId, page.phone.frame);
  expect(page.drafts.picture).toBe(page.phone.frame.blob);
  expect(page.drafts.earlierFrame).toBeUndefined();
  expect(codesOf(page.drafts.open)).toEqual(['SCREEN_CHANGED_DURING_CAPTURE']);
});

it('shows the video only until the screenshot arrives', async () => {
  const page = await openPage();
  page.phone.video = { width: 360, height: 640 };
  const capture = pauseAt(page.device, 'capture');
  await annotatePhone(page);
  expect(page.drafts.showsVideo).toBe(true);
  capture.resume();
  await page.drafts.captured;
  expect(page.drafts.showsVideo).toBe(false);
});

it('queues files that are opened at the same moment, and loses neither', async () => {
  const page = await openPage();
  await Promise.all([annotateFiles(page, ...files('a')), annotateFiles(page, ...files('b'))]);
  const names = [page.drafts.open, ...page.drafts.waiting].map(({ screen }) => screen.displayName);
  expect(names.sort()).toEqual(['a', 'b']);
});

it('does not queue a file behind a demo screen', async () => {
  const page = await openPage();
  page.phone.link.simulated = true;
  await page.annotate();
  await expect(annotateFiles(page, ...files('a'))).rejects.toThrow('discard the demo screen');
});

describe('a capture of another app', () => {
  async function captured(answer) {
    const page = await openPage();
    const first = await page.review([NOTES.save, 'Bigger']);
    page.phone.link.frontPackage = 'com.example.mail';
    await Promise.all([annotatePhone(page), page.answer(answer)]);
    return { page, first };
  }

  it('joins the review if the reviewer says so', async () => {
    const { page, first } = await captured('Add to this review');
    expect(page.drafts.open.sessionId).toBe(first.sessionId);
  });

  it('starts a review of its own if the reviewer says so', async () => {
    const { page } = await captured('Start a new review');
    const { sessionId } = page.drafts.open;
    expect(page.sessions.current).toMatchObject({ sessionId, packageName: 'com.example.mail' });
  });

  it('is dropped if the reviewer backs out', async () => {
    expect((await captured()).page.drafts.open).toBeUndefined();
  });

  it('names the session if the capture before it was discarded', async () => {
    const page = await openPage();
    await discardDraft(page, await page.annotate());
    page.phone.link.frontPackage = 'com.example.mail';
    await annotatePhone(page);
    expect(page.sessions.current.packageName).toBe('com.example.mail');
  });
});
