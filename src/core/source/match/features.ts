import { WEIGHT_TABLE } from './weights';

export type Feature = keyof typeof WEIGHT_TABLE;
export type Features = Partial<Record<Feature, number | boolean>>;
export type Weights = Record<Feature, number>;

export const FITTED_WEIGHTS = Object.fromEntries(
  Object.entries(WEIGHT_TABLE).map(([name, [, fitted]]) => [name, fitted]),
) as Weights;

/** `e` to the weighted sum, so that scores add up as odds do. */
export function scoreOf(features: Features, weights: Weights): number {
  let sum = 0;
  for (const name in features) {
    const value = features[name as Feature];
    if (value) sum += Number(value) * weights[name as Feature];
  }
  return Math.exp(sum);
}
