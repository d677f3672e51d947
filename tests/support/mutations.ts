import fc from 'fast-check';
import { createContext, Script } from 'node:vm';
import { expect } from 'vitest';

/** `FUZZ=50` tries fifty times as many inputs, and other ones. */
const EFFORT = Number(process.env.FUZZ ?? 1);
/** Linear work on a long run takes milliseconds, and work that grows with its square minutes. */
const PATIENCE_MS = 10_000;
const RUN_LENGTH = 400_000;

/** The timeout of a test that calls `survives`. */
export const FUZZING = { timeout: 120_000 * EFFORT };

const ODD_TEXTS = [
  ...'" \' ` \\ < > </ /> { } ( ) [ ] ${ /* & &# = : , . .. / % -1 0 1e999 NaN null'.split(' '),
  ...['', ' ', '\t', '\n', '\r', '\0', '\ufeff', '\ud800', '한😀', '9'.repeat(30), '9'.repeat(400)],
  ...['__proto__', 'constructor', 'toString'],
];
const ODD_VALUES = [
  ...[undefined, null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, -(2 ** 53 - 1), 1e308],
  ...['', '..', '../x', '__proto__', 'constructor', 'x'.repeat(300), [], [null], [[]], {}],
];

const place = fc.noBias(fc.nat());
const several = (edit) => fc.array(edit, { minLength: 1, maxLength: 4 });
const pick = (list, at) => list[at % list.length];
const tokensOf = (text) => text.match(/\w+|[^]/g);

/** A sample with a few of its words or signs dropped, replaced or copied elsewhere, or cut short. */
export function editedText(...samples) {
  const edit = fc.tuple(place, fc.nat(3), fc.oneof(fc.constantFrom(...ODD_TEXTS), place));
  const edits = fc.tuple(fc.constantFrom(...samples), several(edit), fc.nat(7));
  return edits.map(([sample, changes, cuts]) => {
    const tokens = tokensOf(sample);
    for (const [at, drops, put] of changes) {
      const text = typeof put === 'string' ? put : pick(tokens, put);
      tokens.splice(at % tokens.length, drops, text);
    }
    return tokens.slice(0, cuts === 7 ? changes[0][0] % tokens.length : undefined).join('');
  });
}

/** A sample in which one short fragment goes on and on, with or without the rest behind it. */
export function longRuns(...samples) {
  const fragment = fc.noBias(fc.oneof(fc.integer({ min: 1, max: 12 }), fc.nat(2), fc.nat(2)));
  const filler = fc.constantFrom(' ', '\n', '1', 'a', '\\', '"');
  return fc
    .tuple(fc.constantFrom(...samples), place, fragment, filler, fc.boolean())
    .map(([sample, at, length, fill, ends]) => {
      const tokens = tokensOf(sample);
      const start = at % tokens.length;
      const repeated = tokens.slice(start, start + length).join('') || fill;
      const [head, rest] = [tokens.slice(0, start), ends ? [] : tokens.slice(start)];
      return head.join('') + repeated.repeat(RUN_LENGTH / repeated.length) + rest.join('');
    });
}

/** Well-formed JSON with a few values missing, odd, or taken from elsewhere in it. */
export function editedJson(sample) {
  const slotsOf = (value) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [value, key],
      ...(inner && typeof inner === 'object' ? slotsOf(inner) : []),
    ]);
  const odd = fc.constantFrom(...ODD_VALUES).map((value) => ({ value }));
  return fc
    .array(fc.tuple(place, fc.oneof(odd, place)), { minLength: 1, maxLength: 2 })
    .map((changes) => {
      const root = JSON.parse(sample);
      const slots = slotsOf(root);
      for (const [at, put] of changes) {
        const [from, name] = typeof put === 'number' ? pick(slots, put) : [put, 'value'];
        const [holder, key] = pick(slots, at);
        holder[key] = structuredClone(from[name]);
      }
      return JSON.stringify(root);
    });
}

/** A sample with a few bytes overwritten, most often near an end, where headers are, or cut short. */
export function editedBytes(...samples) {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0xff), fc.nat(255));
  const at = fc.oneof(place, fc.noBias(fc.integer({ min: -120, max: 60 })));
  const edit = fc.tuple(at, byte, fc.constantFrom(1, 1, 2, 4));
  const edits = fc.tuple(fc.constantFrom(...samples), several(edit), fc.nat(7));
  return edits.map(([sample, changes, cuts]) => {
    const bytes = Uint8Array.from(sample);
    for (const [start, value, length] of changes)
      bytes.fill(value, start % bytes.length, (start % bytes.length) + length);
    return cuts === 7 ? bytes.slice(0, changes[0][0] % bytes.length) : bytes;
  });
}

const context = createContext({});
const call = new Script('work()');

/** A test's own timeout cannot stop a loop or a regular expression, and this can. */
function patiently(work) {
  context.work = work;
  return call.runInContext(context, { timeout: PATIENCE_MS });
}

function describeInput(input) {
  const text = fc.stringify(input);
  return text.replace(/([^]{1,200}?)\1{50,}/, '«$1»…').slice(0, 3000);
}

/**
 * Asserts that each input gives a result, or an error of one of the given classes, and that at
 * least one gave a result: inputs that are all refused at the door would show nothing. A failure
 * names the smallest input that was found to cause it.
 */
export async function survives(inputs, parse, refusals = [], runs = 200) {
  let results = 0;
  const property = fc.asyncProperty(fc.noBias(inputs), async (input) => {
    try {
      await patiently(() => parse(input));
      results++;
    } catch (error) {
      if (!refusals.some((refusal) => error instanceof refusal)) throw error;
    }
  });
  const run = await fc.check(property, { seed: EFFORT, numRuns: runs * EFFORT });
  if (run.failed) {
    const { errorInstance: cause, counterexample } = run;
    throw new Error(`${cause} for ${describeInput(counterexample[0])}`, { cause });
  }
  expect(results).toBeGreaterThan(0);
}

/** The same for edits of valid texts, and for long runs in them. */
export function survivesText(samples, parse, refusals = []) {
  const inputs = fc.oneof(
    { arbitrary: editedText(...samples), weight: 9 },
    { arbitrary: longRuns(...samples), weight: 1 },
  );
  return survives(inputs, parse, refusals);
}
