export function whenText(epochMillis: number): string {
  return new Date(epochMillis).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
}
