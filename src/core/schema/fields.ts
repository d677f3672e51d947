import * as z from 'zod';

// zod otherwise probes for `eval`, which the page's Content Security Policy reports as a violation.
z.config({ jitless: true });

/** May be absent. Upstream writes `null` for that in events, and omits it everywhere else. */
export function optional<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => value ?? undefined, schema.optional()).optional();
}

export function list<T extends z.ZodType>(schema: T) {
  return z.array(schema).default(() => []);
}

export const optionalText = optional(z.string());
export const optionalInt = optional(z.int32());
export const strings = list(z.string());
export const stringMap = z.record(z.string(), z.string()).default(() => ({}));
export const millis = z.int();
export const flag = z.boolean().default(false);

/** Ids become path segments. */
export const Id = z.string().regex(/^(?!\.\.?$)[A-Za-z0-9._-]{1,128}$/, 'not a usable id');

export const Confidence = z.enum(['HIGH', 'MEDIUM', 'LOW', 'NONE']);
export type Confidence = z.infer<typeof Confidence>;

/** The first thing wrong with a value, as `path: problem`. */
export function firstProblem(error: z.ZodError): string {
  const [issue] = error.issues;
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
