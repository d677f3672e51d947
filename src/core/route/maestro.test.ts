import { expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { fromLaunch, step, tapOn } from '../../../tests/support/routes';
import { point } from '../screen/geometry';
import { maestroFlow } from './maestro';

function parsed(route) {
  const documents = parseAllDocuments(maestroFlow('com.example.notes', route));
  expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
  return documents.map((each) => each.toJS());
}
const commandsOf = (...steps) => parsed(fromLaunch(...steps))[1].slice(1);

it('names the app, and starts as the route does', () => {
  expect(parsed(fromLaunch())).toEqual([
    { appId: 'com.example.notes' },
    [{ launchApp: { permissions: { all: 'unset' } } }],
  ]);
  expect(parsed({ start: 'link', link: 'notes://a?b=1', steps: [] })[1]).toEqual([
    { openLink: 'notes://a?b=1' },
  ]);
  expect(parsed({ start: 'unknown', steps: [step('back')] })[1]).toEqual(['back']);
});

it('selects by label, else by id, else by point, and by row where there is one', () => {
  expect(
    commandsOf(
      tapOn('Save', { id: 'save' }),
      tapOn(undefined, { id: 'fab' }),
      step('long_press'),
      tapOn('Delete', { row: 'Milk' }, { at: point(330, 200) }),
    ),
  ).toEqual([
    { tapOn: { text: 'Save' } },
    { tapOn: { id: 'fab' } },
    { longPressOn: { point: '25%,50%' } },
    { tapOn: { text: 'Delete', rightOf: 'Milk' } },
  ]);
});

it('scrolls until the next target shows, or else swipes as the finger did', () => {
  const scroll = step('scroll', { to: point(90, 100) });
  expect(commandsOf(scroll, tapOn('Milk'), scroll, step('enter'))).toEqual([
    { scrollUntilVisible: { element: { text: 'Milk' }, direction: 'DOWN' } },
    { tapOn: { text: 'Milk' } },
    { swipe: { direction: 'UP' } },
    { pressKey: 'Enter' },
  ]);
});

it.each(['Total (2) $5.00?', 'a" }\n- clearState', '${output.x}', 'C:\\notes #1'])(
  'gives %j as one pattern that matches it, and holds no script',
  (label) => {
    const [command, ...others] = commandsOf(tapOn(label));
    expect(label).toMatch(new RegExp(`^${command.tapOn.text}$`));
    expect([others, command.tapOn.text.includes('${')]).toEqual([[], false]);
  },
);

it('types kept text literally, and leaves a comment for text that was not kept', () => {
  const unkept = step('type', { element: { node: 0, label: 'Name\n- clearState' } });
  expect(commandsOf(step('type', { text: 'a: ${b}' }), unkept)).toEqual([
    { inputText: 'a: \\${b}' },
  ]);
  expect(maestroFlow('a', fromLaunch(unkept))).toMatch(/^# Type into .*Add an inputText here/m);
});
