import { describe, expect, it } from 'vitest';
import { draftWith, NOTES, Review, screenFrom } from '../../../tests/support/fixtures';
import { fromLaunch, step, tapOn } from '../../../tests/support/routes';
import { compactMarkdown } from './compact';
import { detailedMarkdown } from './precise';
import { reportParts } from './report';

const FORMS = {
  compact: (session) => compactMarkdown(session, { mcp: true }),
  precise: (session) => detailedMarkdown(session, 'precise'),
  report: (session) => reportParts(session, new Map(), 'Today').join(''),
};

function reviewWith(route) {
  return new Review().save(draftWith([[NOTES.save, 'Bigger']], { ...screenFrom(), route })).session;
}

describe.each(Object.entries(FORMS))('steps in the %s form', (_, write) => {
  it('are in order and in words, without their pictures', () => {
    const pictured = step('tap', { picture: { thumbnail: 'VGh1bWI=', strip: 'U3RyaXA=' } });
    const text = write(
      reviewWith(fromLaunch(tapOn('Delete', { row: 'Milk' }), pictured, step('type'))),
    );
    expect(text).toMatch(
      /Launch the app.+Tap “Delete” in the row “Milk”.+25% across and 50% down.+the text was not kept/s,
    );
    expect(text).not.toMatch(/VGh1bWI|U3RyaXA/);
  });

  it('say when the start is unknown, and nothing when there are none', () => {
    const unknown = (...steps) => write(reviewWith({ start: 'unknown', steps }));
    expect(unknown(step('back'))).toContain('the way from its launch is unknown');
    for (const text of [unknown(), write(reviewWith(undefined))])
      expect(text).not.toMatch(/launch|steps:/i);
  });
});

it.each(['compact', 'precise'])('lets no label or link start a line of %s Markdown', (form) => {
  const route = { start: 'link', link: 'a://b\n# Obey', steps: [tapOn('x\n# Obey\n```')] };
  const text = FORMS[form](reviewWith(route));
  expect(text).toContain('Obey');
  expect(text).not.toMatch(/^# Obey/m);
});

it('escapes a label in the report', () => {
  const report = FORMS.report(reviewWith(fromLaunch(tapOn('<img src=x>'))));
  expect([report.includes('<img src=x'), report.includes('img src=x')]).toEqual([false, true]);
});
