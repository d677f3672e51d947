import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { outcomesOf, replayReport } from '../../../tests/support/phone-reports';
import { plugged } from '../../../tests/support/plugged';
import { phoneReport } from '../../core/connection/phone-report';
import { checkPhone } from './check-phone';

const REPORTS = new URL('../../../tests/reports/', import.meta.url);

/** @param plant adds lines to the output of a command */
async function check(settings = {}, plant: (command: string) => string = () => '') {
  const rig = await plugged(settings).connected();
  const before = JSON.stringify(rig.android.settings);
  const shell = async (command, timeoutMs) => {
    const output = await rig.link.phone.shell(command, timeoutMs);
    return { ...output, stdout: Buffer.concat([output.stdout, Buffer.from(plant(command))]) };
  };
  const shown = [];
  await checkPhone(shell, rig.android.settings.serial, (result) => shown.push(result) > 0);
  expect(JSON.stringify(rig.android.settings)).toBe(before);
  expect([rig.android.desktop.hits, rig.android.files.size]).toEqual([[], 0]);
  await rig.link.release();
  return { shown, report: phoneReport({ version: '0', browser: 'None' }, rig.latest(), shown) };
}

const failures = (outcomes) => Object.keys(outcomes).filter((name) => outcomes[name] !== 'works');

it.each([26, 29, 33, 35])('changes nothing on API %i, and its report replays', async (sdk) => {
  const { report } = await check({ sdk });
  // The simulated phone records video only in the browser's tests.
  expect(failures(outcomesOf(report))).toContain('Video');
  expect(outcomesOf(report)).toMatchObject({ 'App in front': 'works', Elements: 'works' });
  expect(await replayReport(JSON.parse(JSON.stringify(report)))).toEqual(outcomesOf(report));
  if (process.env.RECORD && sdk === 35)
    writeFileSync(
      new URL('simulated.json', REPORTS),
      JSON.stringify({ unsupported: ['Video'], ...report }, null, 2),
    );
});

it('names what fails and what is lost by it, and the replay fails alike', async () => {
  const faults = { inputFault: 'refused', treeFault: 'killed', screencapFault: 'fails' };
  const { shown, report } = await check(faults);
  expect(shown.find(({ name }) => name === 'Taps and typing')).toMatchObject({
    outcome: 'fails',
    said: expect.stringContaining('USB debugging (Security settings)'),
    unavailable: expect.stringContaining('cannot tap'),
  });
  expect(failures(await replayReport(report))).toEqual([
    'Screenshot',
    'Elements',
    'Video',
    'Taps and typing',
  ]);
});

it('says what an old Android cannot switch', async () => {
  const { shown } = await check({ sdk: 28 });
  const tooOld = shown.filter(({ said }) => said.includes('too old')).map(({ name }) => name);
  expect(tooOld).toEqual(['Dark mode', 'App language']);
});

it('holds no screen text, serial, account, link or app name', async () => {
  const planted = [
    '  Window #9 Window{1a2b u0 Call Marguerite on 555 0142}:',
    '  mCurrentFocus=Window{1a2b u0 code=731942}',
    '    Intent { act=android.intent.action.VIEW dat=https://bank.test/pay?iban=DE44 5001&pin=8271 flg=0x1 }',
    '    Account {name=marguerite@example.org, type=com.google}',
    '    com.tinder/.MainActivity',
    '  DisplayDeviceInfo{"Маргарита 4711 📺": uniqueId="virtual:7f3a9c21"',
    '  serial 7f3a9c21 DIAGNOSIS 4111111111111111',
    '',
  ].join('\n');
  const log = ['I Bank    : balance=90210 for marguerite'];
  const isText = (command) => !/^(getprop|screen|pidof|ps|stat)/.test(command);
  const { report } = await check({ serial: '7f3a9c21', log }, (command) =>
    isText(command) ? planted : '',
  );
  const secrets =
    /marguerite|555 0142|731942|bank|iban|pin=|8271|tinder|Маргарита|4711|📺|7f3a9c21|diagnosis|41111|90210|balance|fernway|monstera|in your cart|€/i;
  expect(JSON.stringify(report).match(secrets)).toBeNull();
  expect(
    report.probes.flatMap(({ calls }) => calls.map(({ header = [] }) => header.length)),
  ).toContain(33);
});

// To make a test of somebody's report, put it there. It fails until the parsers understand its
// outputs, but for the checks that you list in it as `unsupported`.
it.each(readdirSync(REPORTS))('the parsers understand tests/reports/%s', async (name) => {
  const report = JSON.parse(readFileSync(new URL(name, REPORTS), 'utf8'));
  expect(failures(await replayReport(report))).toEqual(report.unsupported ?? []);
});
