import { onTestFinished, vi } from 'vitest';
import { pinTool } from '../../src/app/features/annotate/pin-tool';
import { Pins } from '../../src/app/state/pins.svelte';
import { withCapturePart } from '../../src/core/draft/workspace';
import { describeMarks } from '../../src/core/marks/wording';
import { point } from '../../src/core/screen/geometry';
import { treeFields } from '../../src/core/screen/screen';
import { draftWith, NOTES_XML, rootsFrom, screenFrom } from './fixtures';

/** The stage's tools on a real draft, with no browser. One pixel of the picture is one of the page. */
export function openStage({ xml = NOTES_XML, densityDpi, pixels } = {}) {
  const comment = { focus: vi.fn(), setSelectionRange() {}, value: '' };
  vi.stubGlobal('document', {
    getElementById: (id) => (id === 'comment' ? comment : null),
    querySelector: () => null,
  });
  onTestFinished(() => vi.unstubAllGlobals());

  const drafts = {
    open: draftWith([], { ...screenFrom(xml), densityDpi }),
    update: (_, change) => (drafts.open = change(drafts.open)),
  };
  let ids = 0;
  const pins = new Pins({ clock: { newId: () => `pin-${++ids}` }, drafts });
  const attempt = vi.fn();
  const tool = pinTool({ pins, drafts, attempt, colours: { pixels, missing: 'No picture' } });

  return {
    ...{ pins, tool, comment, attempt },
    sketch: pins.sketch,
    hover: (at, held) => tool.hover(point(...at), held),
    click: (at, held) => tool.click(point(...at), 0, held),
    drag(from, to, held) {
      tool.drag([point(...from), point(...to)], held);
      tool.drag();
      tool.dragEnd(point(...from), point(...to), 0, held);
    },
    /** Each key is its name, or the fields of its event. */
    keys: (...keys) =>
      keys.map((key) => tool.key({ getModifierState: () => false, ...(key.key ? key : { key }) })),
    treeArrives: () =>
      drafts.update('', (draft) => withCapturePart(draft, treeFields(rootsFrom(NOTES_XML)))),
    labels: () => pins.all.map(({ label }) => label),
    /** The marks of a pin, in words. */
    words: (pin = pins.selected) => describeMarks(drafts.open.screen, pin).map(({ text }) => text),
  };
}
