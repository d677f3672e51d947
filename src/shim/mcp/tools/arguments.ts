import type * as z from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

const NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;
const BOOLEANS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function schemaOf(definition: unknown): Schema {
  return isRecord(definition) ? definition : {};
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** What a model writes into an optional argument for which it has no value. */
function isFiller(value: unknown, schema: Schema): boolean {
  if (value === null || value === undefined) return true;
  // Where a length is asked for, a space or a line break is a value.
  if (typeof value === 'string') return (schema.minLength ? value : value.trim()) === '';
  if (isRecord(value)) return Object.values(value).every((each) => isFiller(each, {}));
  const refusesZero = (schema.minimum ?? 0) > 0 || schema.exclusiveMinimum === 0;
  return value === 0 && refusesZero;
}

function converted(value: unknown, schema: Schema): unknown {
  const isText = typeof value === 'string';
  switch (schema.type) {
    case 'number':
    case 'integer':
      return isText && NUMBER.test(value) ? Number(value) : value;
    case 'boolean':
      if (!isText && typeof value !== 'number') return value;
      return BOOLEANS.get(String(value).trim().toLowerCase()) ?? value;
    case 'string':
      return typeof value === 'number' ? String(value) : value;
    case 'object':
      return isText ? parsedJson(value) : value;
    case 'array': {
      const list = isText ? parsedJson(value) : value;
      const entries: unknown = isRecord(list) ? [list] : list;
      if (!Array.isArray(entries)) return list;
      return entries.map((entry) => tidyArguments(entry, schemaOf(schema.items)));
    }
    default:
      return value;
  }
}

/**
 * A tool's arguments as they were meant. Models fill optional ones with `""`, `null` and `0`, and some
 * clients send every value as a string. What has no one meaning is left for the tool's schema to refuse.
 */
export function tidyArguments(args: unknown, { properties = {}, required = [] }: Schema): unknown {
  if (!isRecord(args)) return args;
  const entries = Object.entries(args).flatMap(([name, given]) => {
    const schema = schemaOf(properties[name]);
    const value = converted(given, schema);
    if (required.includes(name)) return [[name, value]];
    // No id, path or choice is the number 0. Free text may be.
    const strayZero = given === 0 && schema.type === 'string' && !schema.minLength;
    return strayZero || isFiller(value, schema) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}
