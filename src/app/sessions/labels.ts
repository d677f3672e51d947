import { UNKNOWN_PACKAGE, type SessionSummary } from '../../core/schema/session';

export function sessionTitle({
  name,
  packageName,
}: Pick<SessionSummary, 'name' | 'packageName'>): string {
  return name || (packageName === UNKNOWN_PACKAGE ? 'Untitled review' : packageName);
}

export function whenText(epochMillis: number): string {
  return new Date(epochMillis).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
}
