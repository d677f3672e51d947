import type { Widget } from './widget';

/** One screen of a simulated app, from when it is opened until it is left. */
export interface Page {
  /** What the log of touches calls it. */
  name: string;
  /** A class name, or one that starts with a dot. By default that of the page below. */
  activity?: string;
  /** Another package whose activity this is, as with a permission dialog. */
  owner?: string;
  /** The window of a dialog, which opens over the page below. */
  dialog?: Widget['box'];
  /** It shows a spinner first, for so many milliseconds or else for `loadMs`. */
  loads?: boolean | number;
  /** What does not fit the display is out of reach. Any other page scrolls then. */
  neverScrolls?: boolean;
  /** Laid out on the default display, as if nothing had been scrolled. */
  widgets(): Widget[];
}

export interface Navigator {
  open(page: Page): void;
  back(): void;
  /** Leaves every page but the first. */
  home(): void;
  scrollToTop(): void;
}

export interface SimulatedApp {
  packageName: string;
  name: string;
  icon?: string;
  /** The links that it has an intent filter for. */
  takes?(link: string): boolean;
  /** Called once for each process, so what it keeps is lost when the app is stopped. */
  start(navigator: Navigator): { first: Page; linked?(link: string): Page };
}
