/** A command ran and failed. Its message names the cause and the next step. */
export class CommandError extends Error {
  override name = 'CommandError';
}

/** uiautomator found no window to read. */
export class NoRootError extends CommandError {
  override name = 'NoRootError';
}

/** uiautomator gave up waiting for the screen to stop changing. */
export class NeverIdleError extends CommandError {
  override name = 'NeverIdleError';
}

export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

export class DisconnectedError extends Error {
  override name = 'DisconnectedError';

  constructor() {
    super('The phone is not connected. Plug it in and try again.');
  }
}
