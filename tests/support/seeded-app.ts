// An app with one route through it, and a second build in which that route's targets have changed.
import { scriptedApp } from './scripted-app';

const words = (text) => text.split(', ');
const TITLES = words(
  'Library, Wallet, Travel, Messages, Garden, Recipes, Workouts, Calendar, Invoices, Podcasts, Devices, Family',
);
const NOUNS = words(
  'profile, history, address, theme, backup, language, receipt, reminder, playlist, folder, member, report, photo, budget, ticket, coupon',
);
const VERBS = words('Edit, View, Open, Manage, Show, Choose');
const COSTLY = words('Delete all, Buy now, Sign out, Remove account, Send payment, Reset');
const FIRST = words('Amber, Birch, Cedar, Dune, Ember, Fjord, Grove, Heath, Iris, Juniper');
const SECOND = words('street, valley, harbour, market, tower, bridge');

/** What a second build does to a target. `removed` has no right answer but to stop. */
export const CHANGES = ['moved', 'reworded', 'scrolled'];

/** @param random gives numbers from 0 up to 1 */
export function seededApp(random, changes = CHANGES) {
  const below = (count) => Math.floor(random() * count);
  const shuffled = (values) =>
    values
      .map((value) => [random(), value])
      .sort(([a], [b]) => a - b)
      .map(([, value]) => value);
  const titles = shuffled(TITLES);
  const nouns = shuffled(NOUNS);
  const length = 2 + below(4);
  const decoy = (element) => ({ ...element, id: 'decoy', to: 'wrong' });

  function buttons(target, change) {
    const noun = nouns.pop();
    const [verb, otherVerb] = shuffled(VERBS);
    const tag = random() < 0.5 ? `${noun}_button` : undefined;
    const own = { ...target, button: `${verb} ${noun}`, tag };
    const others = [`${verb} ${nouns.pop()}`, ...shuffled(COSTLY).slice(0, 1 + below(3))].map(
      (button) => decoy({ button }),
    );
    const first = shuffled([own, ...others]);
    const at = first.indexOf(own);
    const rewordings = [
      `${verb} your ${noun}`,
      `${otherVerb} ${noun}`,
      `${verb} ${noun} details`,
      tag ? 'Continue' : noun[0].toUpperCase() + noun.slice(1),
    ];
    const second = {
      moved: first.with(at, first.at(at - 1)).with(at - 1, own),
      reworded: first.with(at, { ...own, button: rewordings[below(4)] }),
      scrolled: [{ gap: 60 + below(120) }, ...first],
      removed: first.with(at, decoy({ button: `Delete ${noun}` })),
    };
    return [first, second[change] ?? first];
  }

  function rows(target, change) {
    const names = shuffled(FIRST.flatMap((first) => SECOND.map((second) => `${first} ${second}`)));
    const row = () => decoy({ row: names.pop(), detail: `${1 + below(40)} items` });
    const first = Array.from({ length: 6 + below(22) }, row);
    const at = below(first.length);
    const own = (first[at] = { ...first[at], ...target });
    const second = {
      moved: first.toSpliced(at, 1).toSpliced(below(first.length), 0, own),
      reworded: first.with(at, { ...own, row: `${own.row} list` }),
      scrolled: [...Array.from({ length: 4 + below(14) }, row), ...first],
      removed: first.with(at, row()),
    };
    return [first, second[change] ?? first].map((list) => [{ list }]);
  }

  const builds = [{}, {}];
  const path = Array.from({ length }, (_, at) => `target${at}`);
  const changed = below(length);
  for (const [at, id] of path.entries()) {
    const change = at === changed || random() < 0.4 ? changes[below(changes.length)] : undefined;
    const target = { id, to: `screen${at + 1}` };
    const lists = change === 'scrolled' || random() < 0.35;
    const frame = {
      title: titles.pop(),
      loads: random() < 0.3,
      activity: random() < 0.3 ? `.Activity${at}` : undefined,
    };
    const intro = { text: `Your ${frame.title.toLowerCase()} at a glance` };
    for (const [build, elements] of (lists ? rows : buttons)(target, change).entries())
      builds[build][`screen${at}`] = { ...frame, elements: [intro, ...elements] };
  }
  const end = { title: titles.pop(), loads: random() < 0.5 };
  for (const [build, screens] of builds.entries()) {
    const pinned = { button: build ? 'Save changes' : 'Save', id: 'pinned' };
    screens[`screen${length}`] = {
      ...end,
      elements: [{ text: 'All that was asked for' }, { toggle: 'Remind me' }, pinned],
    };
    screens.wrong = { title: 'Too late', elements: [{ text: 'That was the wrong one' }] };
  }
  return {
    path,
    end: `screen${length}`,
    builds: builds.map((screens) => scriptedApp({ screens })),
  };
}
