import type { Navigator, Page, SimulatedApp } from './app';
import { artwork, GREEN, ICONS, label, MUTED, PAPER } from './kit';
import { adaptedDialog, adaptedScreen } from './reflow';
import type { Settings } from './settings';
import { lowered, SCREEN, type Field, type Widget } from './widget';

/** The space under the last row of a list. */
const LIST_PADDING = 18;

const SPLASH: Page = {
  name: 'splash',
  activity: '.SplashActivity',
  widgets: () => [artwork(ICONS.plant, '', [120, 340, 120, 120], '#dcebd9')],
};

const SPINNER: Widget[] = [
  { box: [156, 360, 48, 48], icon: ICONS.spinner, color: GREEN, role: 'ProgressBar' },
  label('Loading…', 149, 420, 14, { color: MUTED }),
];

interface Visit {
  page: Page;
  activity: string;
  /** The link that launched its activity. */
  link?: string;
  loading: boolean;
  /** How far each of its lists is scrolled, in the order of the tree. */
  offsets: number[];
}

function widgetsOf({ page, loading }: Visit): Widget[] {
  return loading ? SPINNER : page.widgets();
}

/** What a running app needs of the phone. */
export interface Host {
  settings: Settings;
  /** Makes a change after a delay, or at once if that is 0. */
  change(afterMs: number, make: () => void): void;
  closeKeyboard(): void;
}

/** An app's process: its back stack, its lists' positions and the field that has the focus. */
export class RunningApp implements Navigator {
  readonly startedAt = Date.now();
  focused?: Field;

  readonly #host: Host;
  readonly #pages: ReturnType<SimulatedApp['start']>;
  #visits: Visit[] = [];

  constructor(
    readonly app: SimulatedApp,
    readonly pid: number,
    host: Host,
  ) {
    this.#host = host;
    this.#pages = app.start(this);
  }

  /** Not while it is starting. */
  get top(): Visit | undefined {
    return this.#visits.at(-1);
  }

  get atFirstPage(): boolean {
    return this.#visits.length <= 1;
  }

  /** Opens the first page, after the splash if there is one. */
  begin(splashMs: number, link?: string): void {
    if (splashMs > 0) this.open(SPLASH, link);
    this.#host.change(splashMs, () => {
      this.#visits = [];
      this.open(this.#pages.first);
      if (link) this.follow(link);
    });
  }

  /** Shows the first page, loaded. */
  resume(): void {
    this.begin(0);
    for (const visit of this.#visits) visit.loading = false;
  }

  follow(link: string): void {
    const page = this.#pages.linked?.(link);
    if (page) this.open(page, link);
  }

  open(page: Page, link?: string): void {
    const below = this.top;
    const activity = page.activity ?? below?.activity ?? '.MainActivity';
    link ??= activity === below?.activity ? below.link : undefined;
    const visit: Visit = { page, activity, link, loading: true, offsets: [] };
    this.#show([...this.#visits, visit]);
    const loadMs = page.loads === true ? this.#host.settings.loadMs : page.loads || 0;
    this.#host.change(loadMs, () => (visit.loading = false));
  }

  back(): void {
    if (!this.atFirstPage) this.#show(this.#visits.slice(0, -1));
  }

  home(): void {
    this.#show(this.#visits.slice(0, 1));
  }

  scrollToTop(): void {
    if (this.top) this.top.offsets = [];
  }

  /** The activity's own window, also while a dialog is over it. */
  screen(): Widget {
    const visit = this.#visits.findLast(({ page }) => !page.dialog);
    const window = { box: SCREEN, fill: PAPER, children: visit ? widgetsOf(visit) : [] };
    const adapted = adaptedScreen(window, this.#host.settings, !visit?.page.neverScrolls);
    return this.#scrolled(adapted, visit?.offsets ?? []);
  }

  dialog(): Widget | undefined {
    const { top } = this;
    const box = top?.page.dialog;
    if (!box) return undefined;
    const window = { box, fill: '#fff', radius: 24, children: widgetsOf(top) };
    return this.#scrolled(adaptedDialog(window, this.#host.settings), top.offsets);
  }

  #show(visits: Visit[]): void {
    this.#visits = visits;
    if (this.focused) this.#host.closeKeyboard();
    this.focused = undefined;
  }

  #scrolled(window: Widget, offsets: number[]): Widget {
    let lists = 0;
    const layOut = (widget: Widget): Widget => {
      const focused = widget.field !== undefined && widget.field === this.focused;
      const children = widget.children?.map(layOut);
      if (!widget.scrolls || !children) return { ...widget, focused, children };
      const index = lists++;
      const bottom = Math.max(0, ...children.map(({ box }) => box[1] + box[3]));
      const end = Math.max(0, bottom + LIST_PADDING - widget.box[1] - widget.box[3]);
      const offset = Math.min(offsets[index] ?? 0, end);
      return {
        ...widget,
        children: children.map((child) => lowered(child, -offset)),
        onScroll: (dp) => (offsets[index] = Math.min(Math.max(offset + dp, 0), end)),
      };
    };
    return { ...window, children: window.children?.map(layOut) };
  }
}
