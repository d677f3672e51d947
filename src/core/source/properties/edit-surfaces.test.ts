import { expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../../../tests/support/fixtures';
import { locate, NOTES_PROJECT } from '../../../../tests/support/projects';

const surfaces = async (at, comment) =>
  (await locate(NOTES_PROJECT, NOTES_XML, at, { comment })).surfaces.map(({ kind, role, text }) => [
    kind,
    role,
    text.slice(0, 22),
  ]);

it('leads a button’s colour to its fill, and on to the colour’s definition', async () => {
  expect(await surfaces(NOTES.save, 'Make this green')).toEqual([
    ['CONTAINER_COLOR', 'LAYOUT_OR_STYLE', 'colors = ButtonDefault'],
    ['CONTAINER_COLOR', 'LAYOUT_OR_STYLE', 'val Brand = Color(0xFF'],
  ]);
});

it('leads wording to the string table, and spacing and type to their arguments', async () => {
  expect(await surfaces(NOTES.save, 'It should say "Keep the red one"')).toEqual([
    ['COMPONENT_RENDERER', 'COPY_OR_DATA', '<string name="save">Sa'],
  ]);
  expect(await surfaces(NOTES.save, 'More padding')).toEqual([
    ['SPACING', 'LAYOUT_OR_STYLE', 'modifier = Modifier.pa'],
  ]);
  expect((await surfaces(NOTES.title, 'Bolder')).map(([kind]) => kind)).toEqual(['TYPOGRAPHY']);
});

it('offers none for a request about behaviour', async () => {
  expect(await surfaces(NOTES.save, 'This crashes when offline')).toEqual([]);
});
