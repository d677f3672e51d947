import { describe, expect, it } from 'vitest';
import { screenFrom } from '../../tests/support/fixtures';
import { plugged } from '../../tests/support/plugged';
import { evidenceOf, QUOTA_BYTES } from '../core/evidence/attachments';
import { Attachment } from '../core/schema/runtime-evidence';
import { logSummary, parseAnr, parseLog } from './commands/logcat';
import { collectEvidence } from './evidence';

async function collect(
  settings = {},
  { preset = 'baseline', age = 0, meanwhile, deadline, screen: fields, ...more } = {},
) {
  const { link, android } = await plugged(settings).connected();
  const run = android.run.bind(android);
  android.run = (line) => (
    line.startsWith('dumpsys meminfo') && meanwhile?.(android.settings),
    run(line)
  );
  const screen = { ...screenFrom(), capturedAtEpochMillis: Date.now() - age, ...fields };
  const { packageName = 'com.example.fernway' } = more;
  const order = { packageName, preset, screenCapturedAtEpochMillis: screen.capturedAtEpochMillis };
  const collection = await collectEvidence(link.phone, order, deadline ?? 60_000);
  let ids = 0;
  const setting = {
    sessionId: 's',
    packageName,
    screen,
    itemIds: ['i'],
    trigger: 'mcp_manual',
    usedBytes: 0,
    newId: () => `e${ids++}`,
  };
  const evidence = evidenceOf(collection, { ...setting, ...more });
  const text = (name) => Buffer.from(evidence.files.get(`runtime-evidence/e0/${name}`)).toString();
  return { ...evidence, text };
}

describe('a collection', () => {
  it('summarises the top error, the memory and the frames, and redacts what it stores', async () => {
    const log = [
      'E Cart    : No price, token=hunter2',
      'E Cart    : No price, token=hunter2',
      'E Font    : Missing',
    ];
    const { result, attachments, files, text } = await collect({ log });
    expect(attachments.map((each) => Attachment.parse(each).summary)).toEqual([
      'Top error (2×) Cart: No price, token=[REDACTED]',
      'Total PSS 80.0 MB, Java heap 13.9 MB, native heap 20.0 MB, graphics 8.9 MB',
      expect.stringMatching(/^12 of 240 frames janky \(5%\)/),
    ]);
    expect(result).toMatchObject({
      status: 'complete',
      linkedItemIds: ['i'],
      artifactDirectory: '.fixthis/runtime-evidence/s/e0',
      warnings: ['sensitive_logs_possible', 'redaction_applied', 'cumulative_not_windowed'],
    });
    expect(Buffer.concat([...files.values()]).includes('hunter2')).toBe(false);
    expect(JSON.parse(text('manifest.json')).files[0]).toEqual({
      type: 'logcat_window',
      fileName: 'logcat.txt',
      bytes: text('logcat.txt').length,
    });
  });

  it.each([
    ['logs', 'logcat_window'],
    ['memory', 'memory_summary'],
    ['performance', 'frame_summary'],
  ])('of the %s preset has only its file', async (preset, type) => {
    const { attachments, files } = await collect({}, { preset });
    expect([attachments.map((each) => each.type), files.size]).toEqual([[type], 2]);
  });

  it('keeps the crash of an app that has died', async () => {
    const { result, attachments } = await collect({ pid: 0 });
    expect(result).toMatchObject({ status: 'partial', failureReason: 'process_not_running' });
    expect(attachments[0].summary).toContain(
      'Crash at Cart.kt:12: java.lang.IllegalStateException',
    );
  });

  it('keeps no other app’s lines when logcat cannot filter', async () => {
    const { result, text } = await collect({ logcatFault: 'no-filters' }, { preset: 'logs' });
    expect(result.warnings).toContain('pid_filter_unsupported');
    expect([
      text('logcat.txt').includes('Loaded 8'),
      text('logcat.txt').includes('No signal'),
    ]).toEqual([true, false]);
  });

  it('cuts a long log at a line, and keeps its end', async () => {
    const log = Array.from({ length: 900 }, (_, n) => `I Big     : ${'é'.repeat(400)} ${n}`);
    const { result, text } = await collect({ log }, { preset: 'logs' });
    expect(Buffer.byteLength(text('logcat.txt'))).toBeLessThanOrEqual(512 * 1024);
    expect(text('logcat.txt')).toMatch(/^\d+\.\d+ [^]* 899\n/);
    expect(result.warnings).toContain('output_truncated');
  });

  it('keeps what arrived before the deadline', async () => {
    const { attachments } = await collect({ evidenceMs: 60_000 }, { deadline: 2500 });
    expect(attachments.map(({ status, failureReason }) => failureReason ?? status)).toEqual([
      'complete',
      'capture_timeout',
      'capture_timeout',
    ]);
  });

  it.each([
    [5000, 'delayed'],
    [20_000, 'stale'],
    [-60_000, 'stale'],
  ])('%d ms after its screen is %s', async (age, proximity) => {
    expect((await collect({}, { age, preset: 'memory' })).attachments[0].proximity).toBe(proximity);
  });

  it('is partial after a restart or on another screen', async () => {
    const restarted = await collect({}, { meanwhile: (settings) => settings.pid++ });
    expect([
      restarted.result.status,
      restarted.result.warnings.includes('process_restarted'),
    ]).toEqual(['partial', true]);
    const moved = await collect({}, { preset: 'memory', screen: { fingerprint: 'another' } });
    expect(moved.attachments).toMatchObject([
      { status: 'partial', proximity: 'delayed', warnings: ['context_changed'] },
    ]);
  });

  it.each([
    ['context_changed', { meanwhile: (settings) => (settings.build = 2) }],
    ['package_unavailable', { packageName: 'com.example.absent' }],
    ['quota_exceeded', { usedBytes: QUOTA_BYTES }],
  ])('links nothing on %s', async (failureReason, options) => {
    const { result, attachments, files } = await collect({}, options);
    expect([result, attachments, files.size]).toMatchObject([
      { status: 'failed', failureReason, linkedItemIds: [] },
      [],
      0,
    ]);
  });
});

it('names a crash by its root cause, and the app’s own frame', () => {
  const lines = [
    'FATAL EXCEPTION: main',
    'Process: a.b.debug, PID: 7',
    'java.lang.RuntimeException: wrapper',
    '\tat a.b.X.y(X.kt:1)',
    'Caused by: java.io.IOException: disk',
    '\tat java.io.F.g(F.java:9)',
    '\tat a.b.Z.y(Z.kt:44)',
  ];
  const crash = parseLog(lines.map((line) => `1.000 7 7 E AndroidRuntime: ${line}`).join('\n'));
  expect(logSummary([], crash, 'a.b.debug')).toBe('Crash at Z.kt:44: java.io.IOException: disk');
});

it('counts an ANR only inside the window, in the phone’s time zone', () => {
  const exit =
    'ApplicationExitInfo #0:\n timestamp=2026-01-01 12:00:00.000 pid=1\n reason=6 (ANR)\n description=Input timed out state=empty';
  const at = (hour) => parseAnr(exit, Date.UTC(2026, 0, 1, hour), { zone: '+0200' });
  expect([at(9), at(11)]).toEqual(['Not responding: Input timed out', undefined]);
});
