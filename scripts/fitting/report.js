import { groupBy } from '../../src/core/lists';
import { canBeHigh, probabilityOfFirst } from '../../src/core/source/match/confidence';

const PRECISION = 0.99;
/** A few hundred cases hold too few mistakes to justify a lower one. */
const THRESHOLDS = [0.75, 0.8, 0.85, 0.9, 0.95];

function isHigh({ matches, noSource, explanation, pointed }, threshold) {
  const isEligible = pointed.node && !explanation.cause && matches[0] && canBeHigh(matches[0]);
  return isEligible && probabilityOfFirst(matches, noSource) >= threshold;
}

function share(answers, holds) {
  return answers.filter(holds).length / answers.length;
}

/** The lowest probability from which first lines are as good as always right. */
export function calibrate(answers) {
  const precise = (threshold) =>
    share(
      answers.filter((answer) => isHigh(answer, threshold)),
      ({ right }) => right[0],
    ) >= PRECISION;
  return THRESHOLDS.find(precise) ?? THRESHOLDS.at(-1);
}

function scoresOf(answers, threshold) {
  const answerable = answers.filter(({ accept }) => accept.length > 0);
  const percent = (rows, holds) => Math.round(1000 * share(rows, holds)) / 10;
  return {
    cases: answerable.length,
    top1: percent(answerable, ({ right }) => right[0]),
    top3: percent(answerable, ({ right }) => right.slice(0, 3).includes(true)),
    highShare: percent(answerable, (answer) => isHigh(answer, threshold)),
    highPrecision: percent(
      answers.filter((answer) => isHigh(answer, threshold)),
      ({ right }) => right[0],
    ),
  };
}

export function printScores(title, answers, threshold) {
  const groups = [...groupBy(answers, ({ corpus }) => corpus), ['all', answers]];
  console.log(`${title}, with HIGH from ${threshold}:`);
  console.table(
    Object.fromEntries(groups.map(([name, rows]) => [name, scoresOf(rows, threshold)])),
  );
}

function describe({ unit, line, score, basis, features }) {
  const terms = Object.entries(features)
    .filter(([, value]) => value)
    .map(([name, value]) => (value === true ? name : `${name}=${value.toFixed(1)}`));
  return `${unit.file.path.split('/').at(-1)}:${line} ${basis} ${score.toFixed(3)} ${terms.join(' ')}`;
}

/** For each wrong first line, its features and those of the best right one. */
export function printMisses(answers, threshold) {
  for (const answer of answers) {
    const { id, kind, matches, right, accept } = answer;
    const high = isHigh(answer, threshold);
    if (right[0] || (accept.length === 0 && !high)) continue;
    const wanted = matches[right.indexOf(true)];
    console.log(`${id} (${kind})${high ? ' HIGH' : ''}`);
    console.log(`  got  ${matches[0] ? describe(matches[0]) : 'nothing'}`);
    console.log(
      `  want ${wanted ? describe(wanted) : `${accept[0]?.file}:${accept[0]?.lines}, not found`}`,
    );
  }
}
