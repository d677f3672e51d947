/** Without it, Android's commands act on the personal copy of an app that a work profile runs. */
export function userFlag(userId: number): string {
  return userId ? ` --user ${userId}` : '';
}
