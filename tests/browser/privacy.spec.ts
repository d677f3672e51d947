import { unzipSync } from 'fflate';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { remembered } from '../../src/core/lists';
import { decodePng } from '../../src/core/picture/raster';
import { accessibilityFaults } from '../support/axe';
import { dumpDatabase } from '../support/database';
import { demoProject, letAgentUsePhone, linkFolder, withProfile } from '../support/folder';
import { sendOne } from '../support/loop';
import { AT, expect, shot, test } from '../support/reviewer';
import { runCommand } from '../support/shim';

const TYPED = ['fern@example.com', 'photosynthesis'];
const LOGGED = ['hunter2-in-a-header', 'hunter2-in-json', 'hunter2-in-a-url'];
const LOG = [
  `E Http    : Authorization: Bearer ${LOGGED[0]}`,
  `E Http    : {"password":"${LOGGED[1]}"}`,
  `D Http    : GET /me?access_token=${LOGGED[2]}`,
];
const COVERED = 'Welcome back';
const DELETED = 'A remark that was deleted';
const HEADING = [200, 440];
const PATCH = [0x5c, 0x5a, 0x55];

function filesUnder(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.map((entry) => readFileSync(join(entry.parentPath, entry.name)));
}

/** Whether a stripe through the text at this height is painted out, in a picture of the whole screen. */
function isPainted({ width, rgb }, y, [left, right]) {
  const scale = width / 1080;
  for (let x = left; x < right; x++) {
    const at = (Math.round(y * scale) * width + Math.round(x * scale)) * 3;
    if (PATCH.some((value, channel) => rgb[at + channel] !== value)) return false;
  }
  return true;
}

/** All that the project's folder and the page's database hold. */
async function stored(page, project) {
  return Buffer.concat([
    ...filesUnder(join(project, '.fixthis')),
    Buffer.from(JSON.stringify(await dumpDatabase(page))),
  ]);
}

/** What the tools and resources say of a session. It resolves one request. */
async function everyReply(agent) {
  const { itemId } = (await agent.call('list_feedback')).items[0];
  const replies = [];
  for (const [name, args] of [
    ['next_feedback'],
    ['next_feedback'],
    ['status'],
    ['get_current_screen'],
    ['capture_screen'],
    ['navigate_app', { action: 'tap', itemId }],
    ['verify_feedback', { itemId }],
    ['verify_ui_change', { expectedText: 'come ba' }],
    ['fingerprint_element', { itemId }],
    ['find_by_fingerprint', { itemId }],
    ['collect_runtime_evidence', { itemId, preset: 'baseline' }],
    ['capture_runtime_evidence', { itemId, type: 'logcat_window', summary: LOG[0] }],
    ['reply_feedback', { itemId, message: 'Soon' }],
    ['resolve_feedback', { itemId, status: 'resolved' }],
    ['list_feedback', { includeAll: true }],
    ['list_feedback_sessions'],
    ...['compact', 'full'].map((detailMode) => [
      'read_feedback',
      { detailMode, includeAll: true, includeTrees: true },
    ]),
  ]) {
    const { content, isError } = await agent.raw(name, args);
    expect(isError, name).toBe(false);
    replies.push(...content);
  }
  for (const { uri } of (await agent.client.listResources()).resources)
    replies.push(...(await agent.client.readResource({ uri })).contents);
  return replies;
}

/** The files of each place that a review can reach. */
async function everyPlace(reviewer, project, replies, info) {
  const { page } = reviewer;
  const download = page.waitForEvent('download');
  await reviewer.handOff('Export report');
  const report = readFileSync(await (await download).path(), 'utf8');
  const bundles = [
    await reviewer.exportTo(info.outputPath('a.zip')),
    runCommand(['export'], { cwd: project }).stdout.trim(),
  ];
  const { stores } = await dumpDatabase(page);
  const fromBase64 = (text) => Buffer.from(text, 'base64');

  return {
    database: [
      Buffer.from(JSON.stringify(stores)),
      ...stores.artifacts.map(([, { base64 }]) => fromBase64(base64)),
    ],
    folder: filesUnder(join(project, '.fixthis')),
    bundles: bundles.flatMap((path) =>
      Object.values(unzipSync(readFileSync(path))).map((bytes) => Buffer.from(bytes)),
    ),
    report: [
      Buffer.from(report),
      ...[...report.matchAll(/base64,([^"]+)/g)].map(([, data]) => fromBase64(data)),
    ],
    replies: replies.map(({ text, data }) => (data ? fromBase64(data) : Buffer.from(text))),
  };
}

withProfile(
  'what was typed, logged, covered or deleted is nowhere @long',
  async ({ page, reviewer, agentFor }, info) => {
    const project = demoProject(info);
    // The heading would otherwise be found in the source, where it is no secret.
    for (const file of ['java/com/example/fernway/ui/SignInScreen.kt', 'res/values/strings.xml']) {
      const path = join(project, 'app/src/main', file);
      writeFileSync(path, readFileSync(path, 'utf8').replace(COVERED, 'Hello'));
    }
    await linkFolder(reviewer, project);
    await letAgentUsePhone(reviewer);
    await reviewer.connect({ log: LOG });
    await reviewer.tap(AT.account);
    await reviewer.annotate();
    await reviewer.pin(AT.email, 'Wider');
    await reviewer.pin(AT.password, DELETED);
    await reviewer.pin(HEADING, 'Smaller');
    await reviewer.handOff('Send to agent');
    await expect(page.getByText('Sent 3 requests')).toBeVisible();
    for (const text of [COVERED, DELETED])
      expect((await stored(page, project)).includes(text)).toBe(true);

    await reviewer.press('Overview');
    await page.getByRole('button', { name: DELETED }).click();
    await reviewer.press('Delete request');
    await reviewer.press('Delete', reviewer.dialog);
    await reviewer.press('Add pins');
    await reviewer.pin(HEADING, 'Undone');
    await reviewer.press('Delete pin 4');
    await reviewer.press('Cover a region');
    await shot(page, 'armed');
    await reviewer.drag([40, 380], [700, 500]);
    await reviewer.press('Cover', reviewer.dialog);
    await expect(page.getByRole('tree')).not.toContainText(COVERED);
    await reviewer.press('Undo');
    await expect(reviewer.comment).toHaveValue('Undone');
    await expect(reviewer.pins).not.toContainText(COVERED);
    await shot(page, 'covered');
    await reviewer.saved();
    await expect
      .poll(async () => JSON.stringify(await dumpDatabase(page)).includes(COVERED))
      .toBe(false);
    await reviewer.done();

    const agent = await agentFor();
    await expect
      .poll(async () => (await agent.call('list_feedback', { includeAll: true })).items.length)
      .toBe(3);
    const replies = await everyReply(agent);

    await expect(page).toHaveTitle('(1) fixthis-web');
    await reviewer.handOff('See what an export holds');
    await expect(reviewer.dialog).toContainText(/3 requests.*4 screens.*Partly covered/s);
    await reviewer.press('Hide preview');
    const places = await everyPlace(reviewer, project, replies, info);
    // Most places hold the same few pictures, and decoding one is slow.
    const paintedIn = remembered((base64) => {
      const raster = decodePng(Buffer.from(base64, 'base64'));
      return [isPainted(raster, 925, [100, 400]), isPainted(raster, 470, [120, 260])];
    });
    for (const [place, files] of Object.entries(places)) {
      const found = [...TYPED, ...LOGGED, COVERED, DELETED].filter((secret) =>
        files.some((file) => file.includes(secret)),
      );
      expect(found, place).toEqual([]);
      const screens = files.filter(
        (file) =>
          file.subarray(1, 4).toString() === 'PNG' &&
          file.readUInt32BE(20) > 2 * file.readUInt32BE(16),
      );
      expect(screens.length, place).toBeGreaterThan(1);
      for (const png of screens)
        expect(paintedIn(png.toString('base64')), place).toEqual([true, true]);
    }
  },
);

withProfile(
  'evidence is shown before an export, and can be deleted',
  async ({ page, reviewer }, info) => {
    const project = await sendOne(reviewer, info, { log: LOG });
    await reviewer.handOff('See what an export holds');
    await reviewer.dialog.getByText('logcat.txt').first().click();
    await expect(reviewer.dialog.getByRole('textbox')).toHaveValue(/Authorization: \[REDACTED\]/);
    await shot(page, 'preview');
    expect(await accessibilityFaults(page)).toEqual([]);
    expect((await stored(page, project)).includes('Loaded 8')).toBe(true);
    await reviewer.press('Delete evidence');
    await reviewer.press('Delete', reviewer.dialog);
    await expect
      .poll(async () => (await stored(page, project).catch(() => 'Loaded 8')).includes('Loaded 8'))
      .toBe(false);
    expect(
      readdirSync(join(project, '.fixthis/runtime-evidence'), { recursive: true }),
    ).toHaveLength(1);
  },
);

test('a recapture keeps what was covered', async ({ page, reviewer }) => {
  await reviewer.connect();
  await reviewer.tap(AT.account);
  await reviewer.annotate();
  await reviewer.pin(AT.email, 'Wider');
  await reviewer.press('Cover a region');
  await reviewer.drag([40, 380], [700, 500]);
  await reviewer.press('Cover', reviewer.dialog);
  await expect(page.getByRole('tree')).not.toContainText(COVERED);
  await reviewer.saved();
  await page.reload();
  await reviewer.usb('tap', AT.account);
  await reviewer.press('Recapture');
  await expect(reviewer.pins).toContainText('Wider');
  await expect(page.getByRole('tree')).toContainText('Forgot your password?');
  await expect(page.getByRole('tree')).not.toContainText(COVERED);
});
