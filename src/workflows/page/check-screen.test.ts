import { expect, it } from 'vitest';
import { drivenPage } from '../../../tests/support/driven-page';
import { run } from '../../../tests/support/slow-phone';
import { checkScreen } from './check-screen';

async function check(page, order) {
  const state = { said: [] };
  const onProgress = ({ doing, ...now }) => void (Object.assign(state, now), state.said.push(doing));
  const signal = new AbortController().signal;
  await run(checkScreen(page, { pins: [], signal, onProgress, ...order }));
  return state;
}

it.each([[[]], [['Cart']], [['Account']], [['Monstera']], [['Cart','Empty cart']]])('explore %j', async (taps) => {
  const { page, tap, settings, desktop } = await drivenPage({ losesPlace: true, screenTimeoutMs: 0 });
  for (const t of taps) await tap(t);
  const t0 = Date.now();
  const { variants, said } = await check(page);
  console.log(taps, Date.now() - t0, desktop.page, JSON.stringify(settings.stored), said.length, '\n' + variants.map((v) => JSON.stringify([v.change, v.notes, v.faults?.map((f) => f.kind + ':' + f.labels)])).join('\n'));
  expect(1).toBe(1);
});
