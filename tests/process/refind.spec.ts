import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { NOTES_XML } from '../support/fixtures';
import { listXml, PANTRY } from '../support/list-screens';
import { BIN } from '../support/shim';

const FIRST_DELETE = '--bounds=300,96,348,144';
const FOURTH_TITLE = '--bounds=16,332,200,356';

function refind(before, after, ...args) {
  const files = Object.entries({ before, after }).flatMap(([name, content]) => {
    const file = test.info().outputPath(`${name}.xml`);
    if (content !== undefined) writeFileSync(file, content);
    return [`--${name}`, file];
  });
  return spawnSync(process.execPath, [BIN, 'refind', ...files, ...args], { encoding: 'utf8' });
}

test('refind answers for each element and area, in order', () => {
  const after = Buffer.from(`\ufeff${listXml(PANTRY, 160)}`, 'utf16le');
  const area = '--bounds=4,404,356,476';
  const { stdout } = refind(listXml(PANTRY), after, FOURTH_TITLE, FIRST_DELETE, area, '--json');
  const answers = JSON.parse(stdout);
  expect(answers).toMatchObject([
    { found: true, verdict: 'found', boundsInWindow: { left: 16, top: 172, right: 200 } },
    {
      found: false,
      verdict: 'gone',
      reasons: expect.arrayContaining(['its row is not on the screen']),
    },
    { found: true, boundsInWindow: { top: 244, bottom: 316 } },
  ]);
  expect(answers[0].score).toBeGreaterThanOrEqual(60);
  expect(answers[1]).not.toHaveProperty('boundsInWindow');
});

test('refind prints a line each, without control characters', () => {
  const after = listXml(PANTRY.with(3, 'Dates&#27;[2J'));
  const { stdout } = refind(listXml(PANTRY), after, FOURTH_TITLE, FIRST_DELETE);
  const lines = stdout.trimEnd().split('\n');
  expect(lines).toHaveLength(2);
  expect(lines[0]).toMatch(/^16,332,200,356: found at 16,332,200,356, Text “Dates.\[2J” \(score/);
  expect(lines.join('')).not.toMatch(/\p{Cc}/u);
});

test('refind matches nothing on another screen', () => {
  expect(refind(listXml(PANTRY), NOTES_XML, FIRST_DELETE).stdout).toMatch(
    /unsure.*different screen/,
  );
});

test('refind explains bad input', () => {
  const xml = listXml(PANTRY);
  for (const [args, message] of [
    [[xml, undefined, FIRST_DELETE], /after\.xml cannot be used: It cannot be opened/],
    [[xml.slice(0, 400), xml, FIRST_DELETE], /before\.xml cannot be used: The XML is cut short/],
    [[xml, xml, '--bounds=900,900,950,950'], /outside the earlier screen of about 360×640/],
    [[xml, xml, '--bounds=1,2,3'], /--bounds takes left,top,right,bottom/],
    [[xml, xml], /at least one --bounds/],
  ]) {
    const { status, stdout, stderr } = refind(...args);
    expect(stderr).toMatch(message);
    expect([status === 0, stdout]).toEqual([false, '']);
  }
});
