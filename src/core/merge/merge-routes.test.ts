import { expect, it } from 'vitest';
import { Colleague, throughZip } from '../../../tests/support/colleagues';
import { NOTES_XML, screenFrom } from '../../../tests/support/fixtures';
import { fromLaunch, step, tapOn } from '../../../tests/support/routes';
import { coverRoute } from '../route/cover-route';
import { describeStep } from '../route/describe-step';
import { stepsOf } from '../route/wording';
import { point } from '../screen/geometry';

const ROUTE = fromLaunch(tapOn('Patients'), tapOn('Ada Quill'), tapOn('Results'));
const routeOf = (who) => who.session.screens[0].route;
const setRoute = (who, route) =>
  who.change('web.setRoute', { screenId: who.session.screens[0].screenId, route });
const without = (at) => ({ ...ROUTE, steps: ROUTE.steps.toSpliced(at, 1) });
const send = async (from, to) => to.import(await throughZip(await from.export()));

/** Ben has imported Ann's screen with this route. His clock is behind hers. */
async function colleagues(route = ROUTE) {
  const [ann, ben] = [await Colleague.starting('One'), new Colleague(100)];
  await setRoute(ann, route);
  await send(ann, ben);
  return [ann, ben];
}

async function swap(ann, ben) {
  await send(ben, ann);
  await send(ann, ben);
  expect(routeOf(ben)).toEqual(routeOf(ann));
  return JSON.stringify([ann.contents, ben.contents]);
}

it('carries a route through a bundle with its link, layouts, pictures and kept text', async () => {
  const steps = [
    describeStep(step('tap', { at: point(180, 424) }), screenFrom(NOTES_XML)),
    step('tap', { picture: { thumbnail: 'AAAA', strip: 'BBBB', stripTop: 4 } }),
    step('type', { text: 'Ghent' }),
  ];
  const route = { start: 'link', link: 'notes://a?b=1', steps };
  const [, ben] = await colleagues(route);
  expect(routeOf(ben)).toEqual(route);
  expect(stepsOf({ route })[1]).toBe('Tap “Save”');
});

it('leaves out a step that either side deleted, also from the history', async () => {
  const [ann, ben] = await colleagues();
  await setRoute(ann, without(0));
  await setRoute(ben, without(1));
  expect(await swap(ann, ben)).not.toMatch(/Patients|Quill/);
  expect(stepsOf(ann.session.screens[0])).toEqual(['Launch the app', 'Tap “Results”']);
});

it('leaves out a route that one side deleted while the other edited it', async () => {
  const [ann, ben] = await colleagues();
  await setRoute(ann, without(0));
  await setRoute(ben, undefined);
  expect(await swap(ann, ben)).not.toContain('stepId');
});

it('adds up what both sides covered', async () => {
  const [ann, ben] = await colleagues();
  await setRoute(ann, coverRoute(ROUTE, ['Patients']));
  await setRoute(ben, coverRoute(ROUTE, ['Ada Quill']));
  expect(await swap(ann, ben)).not.toMatch(/Patients|Quill/);
  expect(routeOf(ann).steps).toHaveLength(3);
});

it('keeps a start that one side has learnt', async () => {
  const [ann, ben] = await colleagues({ ...ROUTE, start: 'unknown' });
  await setRoute(ben, ROUTE);
  await swap(ann, ben);
  expect(routeOf(ann).start).toBe('launch');
});

it('drops a covered shortcut, and keeps the way from the launch', async () => {
  const linked = { ...ROUTE, link: 'notes://patients/ada-quill' };
  const [ann, ben] = await colleagues(linked);
  await setRoute(ben, coverRoute(linked, ['Ada Quill']));
  expect(await swap(ann, ben)).not.toMatch(/quill/i);
  expect(routeOf(ann).start).toBe('launch');
});

it('does not bring back text that one side has forgotten', async () => {
  const typed = step('type', { text: 'Ghent' });
  const [ann, ben] = await colleagues(fromLaunch(ROUTE.steps[0], typed));
  await setRoute(ben, fromLaunch(ROUTE.steps[0], { ...typed, text: undefined }));
  await setRoute(ann, fromLaunch(typed));
  expect(await swap(ann, ben)).not.toContain('Ghent');
});

it('takes text that one side has kept', async () => {
  const typed = step('type');
  const [ann, ben] = await colleagues(fromLaunch(typed));
  await setRoute(ben, fromLaunch({ ...typed, text: 'Ghent' }));
  await swap(ann, ben);
  expect(routeOf(ann).steps[0].text).toBe('Ghent');
});
