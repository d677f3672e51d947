import fc from 'fast-check';
import { expect, it } from 'vitest';
import { draftWith, NOTES } from '../../../tests/support/fixtures';
import { addPin, deletePin, redo, undo, updatePin } from './history';

const three = () =>
  draftWith([
    [NOTES.title, 'a'],
    [NOTES.save, 'b'],
    [NOTES.share, ''],
  ]);
const comments = (draft) => draft.items.map((pin) => pin.comment);
const times = (count, step, draft) => Array.from({ length: count }).reduce((d) => step(d), draft);

it('puts a deleted pin back in its place', () => {
  const draft = three();
  expect(comments(undo(deletePin(draft, draft.items[1].draftItemId)))).toEqual(['a', 'b', '']);
});

it('undoes a run of typing at once, and wiping a comment apart from it', () => {
  const type = (draft, comment) => updatePin(draft, draft.items[2].draftItemId, { comment });
  const wiped = ['h', 'hi', 'hi!', ''].reduce(type, three());
  expect(comments(undo(wiped))[2]).toBe('hi!');
  expect(comments(undo(undo(wiped)))).toEqual(['a', 'b', '']);
});

it('keeps 50 steps, and clears redo at a new one', () => {
  const draft = draftWith(Array.from({ length: 60 }, () => [[0, 0, 9, 9], 'x']));
  expect(times(60, undo, draft).items).toHaveLength(10);
  expect(addPin(undo(draft), draft.items[59]).history.redoStack).toEqual([]);
});

it('undoes any edits back to nothing, and redoes them', () => {
  const edit = fc.tuple(fc.boolean(), fc.nat(2), fc.string());
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 30 }), (edits) => {
      const start = three();
      const end = edits.reduce((draft, [deletes, index, comment]) => {
        const id = start.items[index].draftItemId;
        return deletes ? deletePin(draft, id) : updatePin(draft, id, { comment });
      }, start);
      const undone = times(50, undo, end);
      expect(undone.items).toEqual([]);
      expect(times(50, redo, undone).items).toEqual(end.items);
    }),
    { seed: 1 },
  );
});
