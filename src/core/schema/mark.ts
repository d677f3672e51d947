import * as z from 'zod';
import { Id, optional, optionalText } from './fields';
import { Point, Rect } from './node';
import { SuggestionRule } from './suggestion';

/** `#RRGGBB`, in capitals. */
export const HexColour = z.string().regex(/^#[0-9A-F]{6}$/, 'not a colour');

/** Pixels are used only on a capture whose density is unknown. */
export const Length = z.object({ amount: z.number(), unit: z.enum(['dp', 'px']) });
export type Length = z.infer<typeof Length>;

/** A value that the target should have. A gap is the one to the request's first other element. */
export const Wanted = z.discriminatedUnion('property', [
  z.object({
    property: z.literal('wording'),
    text: z.string(),
    /** A cover has taken words out of it. */
    covered: optional(z.boolean()),
  }),
  z.object({ property: z.enum(['width', 'height', 'gap']), ...Length.shape }),
  z.object({ property: z.enum(['text-colour', 'background']), colour: HexColour }),
]);
export type Wanted = z.infer<typeof Wanted>;

/** A picture that the reviewer added to a request, an answer or a reopening. It is stored as a PNG. */
export const AttachedPicture = z.object({
  pictureId: Id,
  name: optionalText,
  width: z.int32().positive(),
  height: z.int32().positive(),
  /** Regions that the reviewer painted out, in this picture's pixels. */
  covers: optional(z.array(Rect)),
  /** Where a reader finds the file. It is filled in for each reader, and never trusted when stored. */
  path: optionalText,
});
export type AttachedPicture = z.infer<typeof AttachedPicture>;

/** A recapture did not find what lay under the mark. */
const unplaced = optional(z.boolean());

/** What a request says beside its target and its words. Places are in the screen picture's pixels. */
export const Mark = z.discriminatedUnion('kind', [
  /** One more element. Without a `nodeUid` it is a bare place, or a recapture has lost it. */
  z.object({
    kind: z.literal('element'),
    nodeUid: optionalText,
    bounds: Rect,
    label: z.string(),
    unplaced,
  }),
  z.object({ kind: z.literal('arrow'), from: Point, to: Point, unplaced }),
  /** Where the target should be, and how large. */
  z.object({ kind: z.literal('place'), bounds: Rect }),
  /** A colour that was taken from the screen. */
  z.object({ kind: z.literal('colour'), at: Point, colour: HexColour, unplaced }),
  z.object({ kind: z.literal('wanted'), wanted: Wanted }),
]);
export type Mark = z.infer<typeof Mark>;
export type MarkOf<Kind extends Mark['kind']> = Extract<Mark, { kind: Kind }>;

/** A target's colours as its picture shows them. */
export const TargetColours = z.object({
  'text-colour': optional(HexColour),
  background: optional(HexColour),
});
export type TargetColours = z.infer<typeof TargetColours>;

/** What a pin and the item that it is saved as have in common. */
export const Marked = z.object({
  marks: optional(z.array(Mark)),
  pictures: optional(z.array(AttachedPicture)),
  /** The request is about the whole screen. Its target is an area that fills the picture. */
  wholeScreen: optional(z.boolean()),
  /** The rule of the suggestion that the request was made from. */
  suggestion: optional(SuggestionRule),
});
export type Marked = z.infer<typeof Marked>;

export function markedOf({ marks, pictures, wholeScreen, suggestion }: Marked): Marked {
  return { marks, pictures, wholeScreen, suggestion };
}

export { marksOf } from './marks-of';
