import type { SimulatedApp } from './app';
import { configurationOf } from './configuration';
import { PLANT_SHOP, plantShop } from './plant-shop';
import { RunningApp, type Host } from './running-app';
import { defaultSettings, type Settings } from './settings';
import { CLOCK, homeApp, LEAKS, LOCK_SCREEN } from './system-apps';
import { DP, holds, KEYBOARD_BOX, labelOf, widgetAt, type Widget } from './widget';

/** What a tap or a long press landed on. */
export interface Hit {
  action: 'tap' | 'long-press';
  app: string;
  /** The page's name, `keyboard` or `lock screen`. */
  screen: string;
  /** Both are absent if nothing there reacts. */
  id?: string;
  label?: string;
}

/** The simulated phone's apps, which of them is in front, and what a finger does to it. */
export class Desktop implements Host {
  readonly hits: Hit[] = [];
  /** When the last accessibility event was sent. */
  changedAt = -Infinity;

  readonly #apps = new Map<string, SimulatedApp>();
  readonly #running = new Map<string, RunningApp>();
  readonly #home: RunningApp;
  #front: RunningApp;
  #nextPid = 5000;
  #usedAt = Date.now();
  /** Counts the keyboard's openings, so that a late closing spares a newer one. */
  #keyboards = 0;

  /** The demo app is in front, on its first screen. */
  constructor(readonly settings: Settings = defaultSettings()) {
    const shop = plantShop(() => settings.build);
    for (const app of [shop, CLOCK]) this.#apps.set(app.packageName, app);
    const home = homeApp(
      () => [...this.#apps.values()],
      (app) => void this.launch(app),
    );
    this.#home = new RunningApp(home, 1000, this);
    this.#front = new RunningApp(shop, settings.pid, this);
    this.#running.set(PLANT_SHOP, this.#front);
    for (const app of [this.#home, this.#front]) app.resume();
    this.reconfigure();
    this.changedAt = -Infinity;
  }

  get launchable(): string[] {
    return [...this.#apps.keys()];
  }

  /** The package of the activity in front. */
  get front(): string {
    return this.#front.top?.page.owner ?? this.#front.app.packageName;
  }

  get activity(): string {
    return this.#front.top?.activity ?? '.MainActivity';
  }

  /** The name of the page in front. */
  get page(): string {
    return this.#front.top?.page.name ?? '';
  }

  /** How the activity in front was started. */
  get intent(): { link?: string; caller: string } {
    return { link: this.#front.top?.link, caller: this.#front.app.packageName };
  }

  screen(): Widget {
    return this.#front.screen();
  }

  dialog(): Widget | undefined {
    return this.#front.dialog();
  }

  /** The demo app's pid is a setting, so that a test can crash or restart it. */
  processOf(packageName: string): { pid: number; startedAt: number } | undefined {
    const running = this.#running.get(packageName);
    const pid = packageName === PLANT_SHOP ? this.settings.pid : running?.pid;
    return running && pid ? { pid, startedAt: running.startedAt } : undefined;
  }

  /** Like `adb install`, it stops the app that it replaces. */
  install(app: SimulatedApp): void {
    this.stop(app.packageName);
    this.#apps.set(app.packageName, app);
  }

  /** Installs a build of the demo app, which stops it. Setting `build` leaves it running. */
  installBuild(build: Settings['build']): void {
    this.stop(PLANT_SHOP);
    this.settings.build = build;
  }

  stop(packageName: string): void {
    const running = this.#running.get(packageName);
    this.#running.delete(packageName);
    if (packageName === PLANT_SHOP) this.settings.pid = 0;
    if (running === this.#front) this.#bringUp(this.#home);
  }

  /** Resolves once the first activity is drawn. Nothing if no activity takes the intent. */
  launch(packageName: string, how: { link?: string; activity?: string } = {}) {
    const { link, activity } = how;
    const app = this.#apps.get(packageName);
    if (!app || (link && !app.takes?.(link))) return undefined;
    const warm = this.processOf(packageName) && this.#running.get(packageName);
    const running = warm ?? new RunningApp(app, this.#nextPid++, this);
    this.#running.set(packageName, running);
    if (!warm && packageName === PLANT_SHOP) this.settings.pid = running.pid;
    return new Promise<void>((drawn) =>
      this.change(warm ? 0 : this.settings.startMs, () => {
        drawn();
        if (this.#running.get(packageName) !== running) return;
        if (activity === LEAKS.activity) running.open(LEAKS);
        else if (!running.top) running.begin(this.settings.splashMs, link);
        else if (link) running.follow(link);
        this.#bringUp(running);
      }),
    );
  }

  change(afterMs: number, make: () => void): void {
    if (afterMs > 0) return void setTimeout(() => this.change(0, make), afterMs);
    make();
    this.changedAt = Date.now();
  }

  /** Gives the app in front the stored settings. If they are new to it, its activity is made anew. */
  reconfigure(recreates = true): void {
    const { settings } = this;
    const was = settings.configuration;
    const next = configurationOf(settings, this.front, this.#front === this.#home);
    if (JSON.stringify(next) === JSON.stringify(was)) return;
    this.change(0, () => {
      settings.configuration = next;
      if (next.landscape !== was.landscape) settings.landscape = next.landscape;
      if (!recreates) return;
      this.closeKeyboard();
      if (!settings.losesPlace) return;
      this.#front.home();
      this.#front.scrollToTop();
    });
  }

  closeKeyboard(): void {
    const opening = this.#keyboards;
    if (!this.settings.keyboard) return;
    this.change(this.settings.keyboardMs, () => {
      if (opening === this.#keyboards) this.settings.keyboard = false;
    });
  }

  /** Locks the phone if it has been left alone for too long. */
  checkTimeout(): void {
    const { screenTimeoutMs } = this.settings;
    if (screenTimeoutMs && Date.now() - this.#usedAt >= screenTimeoutMs && !this.settings.locked)
      Object.assign(this.settings, { locked: true, asleep: true });
  }

  unlock(): void {
    this.#usedAt = Date.now();
    this.change(0, () => Object.assign(this.settings, { locked: false, asleep: false }));
  }

  /** In the panel's pixels, from the top left of the app. */
  tap(x: number, y: number, action: Hit['action'] = 'tap'): void {
    const at = [x / DP, y / DP] as const;
    const running = this.#front;
    const log = (screen: string, widget?: Widget): unknown =>
      this.hits.push({ action, app: this.front, screen, id: widget?.id, label: labelOf(widget) });
    const reacts = (widget: Widget): unknown => widget.onTap ?? widget.onLongPress ?? widget.field;

    if (!this.#use()) return void log('lock screen', widgetAt(LOCK_SCREEN, ...at, reacts));
    if (this.settings.keyboard && holds(KEYBOARD_BOX, ...at)) {
      log('keyboard');
      return this.edit((value) => `${value}x`);
    }
    const window = running.dialog() ?? running.screen();
    const widget = widgetAt(window, ...at, reacts);
    log(this.page, widget);
    if (!holds(window.box, ...at)) return this.#react(() => running.back());
    if (widget?.field) return this.#react(() => this.#focus(running, widget));
    // As on Android, a long press on a plain button is a click.
    const react = (action === 'long-press' && widget?.onLongPress) || widget?.onTap;
    if (react) this.#react(react);
  }

  /** Scrolls the list in which it starts. */
  swipe(fromY: number, toY: number, x = 180 * DP): void {
    const at = [x / DP, fromY / DP] as const;
    if (!this.#use() || (this.settings.keyboard && holds(KEYBOARD_BOX, ...at))) return;
    const list = widgetAt(this.dialog() ?? this.screen(), ...at, ({ onScroll }) => onScroll);
    if (list) this.change(0, () => list.onScroll?.(Math.round((fromY - toY) / DP)));
  }

  back(): void {
    const running = this.#front;
    if (!this.#use()) return;
    if (this.settings.keyboard) this.closeKeyboard();
    else this.#react(() => (running.atFirstPage ? this.#bringUp(this.#home) : running.back()));
  }

  /** Changes the text of the field that has the focus. */
  edit(edited: (value: string) => string): void {
    const field = this.#front.focused;
    if (this.#use() && field) this.change(0, () => (field.value = edited(field.value)));
  }

  /** False if the phone is locked. */
  #use(): boolean {
    this.checkTimeout();
    this.#usedAt = Date.now();
    return !this.settings.locked;
  }

  /** The click is an accessibility event of its own, before whatever it leads to. */
  #react(make: () => void): void {
    this.changedAt = Date.now();
    this.change(this.settings.reactMs, make);
  }

  #focus(running: RunningApp, { field }: Widget): void {
    running.focused = field;
    this.#keyboards++;
    this.settings.keyboard = true;
  }

  #bringUp(running: RunningApp): void {
    if (running !== this.#front) this.closeKeyboard();
    this.change(0, () => (this.#front = running));
    this.reconfigure(false);
  }
}
