import * as z from 'zod';
import { present } from '../../../core/lists';
import { actedText, lookText } from '../../../core/outline/look-text';
import { DisplayChange } from '../../../core/schema/display';
import { Direction, type Look, type TapTarget } from '../../../core/schema/request';
import { untypable } from '../../../core/screen/gesture';
import { isBlank } from '../../../core/text';
import { act, look, pictureOf, type AskedStep } from '../../../workflows/agent/driving';
import { scaleNote, type Reply } from './reply';
import { badArgument, page, tool, type Tool } from './tool';

const MOST_STEPS = 20;

const Step = z.strictObject({
  action: z.enum([
    'tap',
    'long_press',
    'type',
    'scroll',
    'back',
    'launch',
    'open_link',
    'go_to',
    'set',
  ]),
  ref: z.string().optional().describe('From a look. For scroll: the list.'),
  text: z
    .string()
    .min(1)
    .max(2000)
    .optional()
    .describe('A whole label to tap, or what to type (ASCII; \\n is Enter).'),
  x: z.number().nonnegative().optional().describe("In the screen's pixels, not the picture's."),
  y: z.number().nonnegative().optional(),
  into: z.string().optional().describe("For type: the field's label."),
  direction: Direction.optional().describe('Where the hidden content lies. Default down.'),
  until: z.string().optional().describe('Scroll until a label contains this.'),
  restart: z.boolean().optional().describe('For launch: stop the app first.'),
  url: z.string().optional(),
  itemId: z.string().optional(),
  dark: z.boolean().optional(),
  fontScale: z.number().optional(),
  widthDp: z.number().optional(),
  landscape: z.boolean().optional(),
  language: z.string().optional(),
});
type Step = z.infer<typeof Step>;

function targetsOf({ ref, x, y }: Step, text: string | undefined): TapTarget[] {
  // A model fills the point with zeros when it means something else.
  const hasPoint = x !== undefined && y !== undefined && x + y > 0;
  return present<TapTarget>([
    ref && { ref },
    text && !isBlank(text) && { text },
    hasPoint && { x, y },
  ]);
}

function stepOf(step: Step, at: number): AskedStep {
  const { action, text, ref, until, url, itemId, direction = 'down', restart = false } = step;
  const needs = (what: string): Error => badArgument(`Step ${at + 1}: ${action} needs ${what}.`);
  switch (action) {
    case 'tap':
    case 'long_press': {
      const [target, ...others] = targetsOf(step, text);
      if (!target || others.length > 0) throw needs('exactly one of ref, text, or x and y');
      return { action, target };
    }
    case 'type': {
      const [into, ...others] = targetsOf(step, step.into);
      if (!text || others.length > 0) throw needs('text, and at most one of ref, into, or x and y');
      const foreign = untypable(text);
      if (foreign) throw needs(`ASCII text. Android cannot be sent ${JSON.stringify(foreign)}`);
      return { action, text, into };
    }
    case 'scroll':
      return { action, direction, until, ref };
    case 'back':
      return { action };
    case 'launch':
      return { action, restart };
    case 'open_link':
      if (!url || !URL.canParse(url)) throw needs('a url with its scheme');
      return { action, url };
    case 'set': {
      const { data: change, error } = DisplayChange.safeParse({
        ...step,
        fontScale: step.fontScale || undefined,
      });
      if (change) return { action, change };
      const [issue] = error.issues;
      throw needs(`another ${issue?.path.join('.')} (${issue?.message})`);
    }
    case 'go_to':
      if (!itemId) throw needs('an itemId');
      return { action, itemId };
  }
}

function lookReply(seen: Look): Reply {
  const picture = pictureOf(seen);
  return { markdown: lookText(seen, picture && scaleNote(picture)), pictures: present([picture]) };
}

export const DRIVING_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_look',
    description:
      "Shows the phone's screen: a picture, and an outline of its labelled and tappable elements, each with a ref for fixthis_act. Stores nothing.",
    effect: 'reads',
    input: z.object({
      page,
      suggestions: z.boolean().optional().describe('Add accessibility faults.'),
    }),
    run: async (args, call) => lookReply(await look(call, args.page, args.suggestions)),
  }),

  tool({
    name: 'fixthis_act',
    description:
      "Works the reviewer's phone, and answers with one look. Stops at the first step that fails. " +
      'tap and long_press take a ref, a text or x and y; a stale ref or an ambiguous text taps nothing. ' +
      "type adds text to a field, or where the cursor is. launch and open_link (url) start the app. go_to (itemId) replays the way to an item's screen. " +
      'set switches dark, fontScale, widthDp (0 resets), landscape or language; with none it restores the phone.',
    effect: 'phone',
    input: z.object({ steps: z.array(Step).min(1).max(MOST_STEPS) }),
    async run({ steps }, call) {
      const acted = await act(call, steps.map(stepOf));
      const { markdown, pictures } = acted.look ? lookReply(acted.look) : ({} as Reply);
      return {
        markdown: present([actedText(acted, steps.length), markdown]).join('\n\n'),
        pictures,
        isError: acted.failure !== undefined || !acted.look,
      };
    },
  }),
];
