import { expect, it } from 'vitest';
import * as z from 'zod';
import { tidyArguments } from './arguments';

const SCHEMA = z.toJSONSchema(
  z.object({
    message: z.string(),
    id: z.string().optional(),
    typed: z.string().min(1).optional(),
    wait: z.number().min(0).optional(),
    page: z.int().min(1).optional(),
    all: z.boolean().optional(),
    steps: z.array(z.object({ x: z.number().optional() })).optional(),
  }),
);

it.each([
  [{ id: '', wait: null, all: ' ', page: 0, steps: null }, {}],
  [{ id: 0, page: '0' }, {}],
  [
    { wait: '0', all: 'TRUE', page: ' 2' },
    { wait: 0, all: true, page: 2 },
  ],
  [
    { all: 0, message: 42, typed: 0 },
    { all: false, message: '42', typed: '0' },
  ],
  [{ steps: '[{"x": "5"}, {"x": null}]' }, { steps: [{ x: 5 }, {}] }],
  [{ steps: { x: 5 } }, { steps: [{ x: 5 }] }],
])('reads %j as %j', (given, meant) => {
  expect(tidyArguments(given, SCHEMA)).toEqual(meant);
});

it.each([
  { message: '' },
  { typed: ' ' },
  { wait: '5 s' },
  { all: 2 },
  { all: 'maybe' },
  { steps: '[' },
])('leaves %j for the schema to judge', (given) =>
  expect(tidyArguments(given, SCHEMA)).toEqual(given),
);
