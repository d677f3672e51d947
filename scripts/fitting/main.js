import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { WEIGHT_TABLE } from '../../src/core/source/match/weights';
import { answersOf, readCorpus } from './corpus';
import { choiceOf, fit } from './regression';
import { calibrate, printMisses, printScores } from './report';

const TABLE_FILE = 'src/core/source/match/weights.ts';
const NAMES = Object.keys(WEIGHT_TABLE);
const PRIORS = NAMES.map((name) => WEIGHT_TABLE[name][0]);

function named(weights) {
  return Object.fromEntries(NAMES.map((name, at) => [name, weights[at]]));
}

function write(weights, threshold) {
  const table = readFileSync(TABLE_FILE, 'utf8')
    .replace(/^( {2}(\w+): \[\S+), \S+\]/gm, (_, start, name) => `${start}, ${weights[name]}]`)
    .replace(/(?<=HIGH_PROBABILITY = )[\d.]+/, threshold);
  writeFileSync(TABLE_FILE, table);
}

export async function main(args) {
  const options = { misses: { type: 'boolean' }, write: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length === 0) throw new Error('Give at least one CORPUS=APPS.');
  const apps = [];
  for (const argument of positionals) apps.push(...(await readCorpus(argument)));

  // The features are measured with the priors, so that no earlier fit leaks an app into its own test.
  const choices = apps.map((app) =>
    answersOf(app, named(PRIORS)).map((answer) => choiceOf(answer, NAMES)),
  );
  const unseen = apps.flatMap((app, left) => {
    const others = choices.filter((_, at) => at !== left).flat();
    return answersOf(app, named(fit(others, PRIORS)));
  });
  const threshold = calibrate(unseen);
  if (values.misses) printMisses(unseen, threshold);
  printScores('Each app with weights fitted on the others', unseen, threshold);
  if (values.write) write(named(fit(choices.flat(), PRIORS)), threshold);
}
