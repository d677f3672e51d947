/** How hard a weight is held to its prior. A few hundred cases cannot place a hundred weights alone. */
const STIFFNESS = 4;
const STEPS = 300;
const STEP_SIZE = 0.04;

/** A tap as a choice among its lines and "no source". That one is right when no line is. */
export function choiceOf({ matches, right }, names) {
  const options = [...matches.map(({ features }) => features), { noSource: true }];
  return options.map((features, at) => ({
    isRight: right[at] ?? !right.includes(true),
    terms: Object.entries(features)
      .filter(([, value]) => value)
      .map(([name, value]) => [names.indexOf(name), Number(value)]),
  }));
}

/** Adds the slope of minus the log of the probability that a right option is chosen. */
function addSlope(choice, weights, slope) {
  const odds = choice.map(({ terms }) =>
    Math.exp(terms.reduce((sum, [at, value]) => sum + weights[at] * value, 0)),
  );
  const all = odds.reduce((sum, each) => sum + each, 0);
  const right = odds.reduce((sum, each, at) => sum + (choice[at].isRight ? each : 0), 0);
  choice.forEach(({ terms, isRight }, option) => {
    const pull = odds[option] / all - (isRight ? odds[option] / right : 0);
    for (const [at, value] of terms) slope[at] += pull * value;
  });
}

/** Softmax regression with a Gaussian prior, by gradient descent with a step of its own for each weight. */
export function fit(choices, priors) {
  const weights = [...priors];
  const squares = priors.map(() => 1e-6);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight, at) => STIFFNESS * (weight - priors[at]));
    for (const choice of choices) addSlope(choice, weights, slope);
    slope.forEach((each, at) => {
      squares[at] = 0.9 * squares[at] + 0.1 * each ** 2;
      weights[at] -= (STEP_SIZE * (1 - step / STEPS) * each) / Math.sqrt(squares[at] + 1e-6);
    });
  }
  return weights.map((weight) => Math.round(weight * 100) / 100);
}
