import { pause } from '../transport/deadline';
import { activityManager, launcherActivities } from './activity-manager';
import { Desktop } from './desktop';
import { displayReply } from './display-commands';
import { COVER_DISPLAY, dumpsys } from './dumpsys';
import { applyStroke, SimulatedGlass } from './glass';
import type { Reply } from './reply';
import { runtimeReply, userIn } from './runtime';
import type { Settings } from './settings';
import { sidekickFile } from './sidekick';
import { SimulatedUiautomator } from './uiautomator';
import type { Widget } from './widget';
import { displayBox, wholeScreen } from './windows';

export type Painter = (screen: Widget) => Promise<Uint8Array>;

/** Gives H.264 of what `screen` returns, until `ended`. */
export type Recorder = (
  screen: () => Widget,
  args: string[],
  ended: AbortSignal,
) => AsyncIterable<Reply>;

const KEY_BACK = '4';
const KEY_BACKSPACE = '67';

/** Splits a line into commands and words. It knows `;`, single quotes and backslashes. */
function parseLine(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(/;|(?:'[^']*'|\\.|[^\s;'\\])+/g)) {
    if (token === ';') commands.push([]);
    else commands.at(-1)?.push(token.replace(/'([^']*)'|\\(.)/g, '$1$2'));
  }
  return commands;
}

/** It knows only `?`. */
function matchesGlob(name: string, glob: string): boolean {
  return name.length === glob.length && [...glob].every((c, at) => c === '?' || c === name[at]);
}

/** The commands of a simulated phone. */
export class SimulatedAndroid {
  readonly desktop: Desktop;
  readonly glass: SimulatedGlass;
  readonly uiautomator: SimulatedUiautomator;
  readonly files = new Map<string, string>();
  /** What `input` has typed, with each key code in braces. */
  typed = '';
  /** The methods that the sidekick was asked for. */
  readonly bridged: string[] = [];
  /** Without one the phone has no `screenrecord`. */
  record?: Recorder;
  #painted?: { of: string; png: Promise<Uint8Array> };

  constructor(
    readonly settings: Settings,
    readonly paint: Painter,
  ) {
    this.desktop = new Desktop(settings);
    this.glass = new SimulatedGlass(this.desktop);
    this.uiautomator = new SimulatedUiautomator(this.desktop, this.files);
  }

  async *run(line: string, ended = new AbortController().signal): AsyncGenerator<Reply> {
    if (this.settings.commandMs) await pause(this.settings.commandMs);
    for (const [name = '', ...args] of parseLine(line)) {
      // A hang-up ends the shell, so the rest of its line is never run.
      if (ended.aborted) return;
      this.desktop.checkTimeout();
      if (name === 'getevent') yield* this.glass.getevent(args, ended);
      else if (name === 'screenrecord' && this.record)
        yield* this.record(() => this.#seen(args), args, ended);
      else yield await this.#command(name, args);
    }
  }

  /** What a screenshot or a recording shows. */
  #seen(args: string[]): Widget {
    this.desktop.checkTimeout();
    const { folded, secure, asleep } = this.settings;
    const black = secure || asleep || (folded && !args.includes(COVER_DISPLAY));
    return black
      ? { box: displayBox(this.settings), fill: '#000' }
      : wholeScreen(this.desktop, this.settings);
  }

  #command(name: string, args: string[]): Reply | Promise<Reply> {
    const { desktop, settings, files } = this;
    const last = args.at(-1) ?? '';
    const runtime = runtimeReply([name, ...args], desktop, settings);
    if (runtime) return pause(name === 'dumpsys' ? settings.evidenceMs : 0).then(() => runtime);
    const display = displayReply([name, ...args], desktop);
    if (display) return display;
    switch (name) {
      case 'getprop':
        if (last === 'ro.serialno') return { stdout: `${settings.serial}\n` };
        return { stdout: last === 'ro.build.version.sdk' ? `${settings.sdk}\n` : '\n' };
      case 'dumpsys':
        return { stdout: dumpsys(args, desktop, settings) };
      case 'screencap':
        return this.#screencap(args);
      case 'uiautomator':
        return this.uiautomator.dump(args);
      case 'input':
        return this.#input(args);
      case 'cat':
        if (files.has(last)) return { stdout: files.get(last) };
        return { stderr: `cat: ${last}: No such file or directory\n`, exitCode: 1 };
      case 'run-as':
        return sidekickFile(args[0] ?? '', userIn(args), settings);
      case 'rm':
        for (const file of files.keys()) if (matchesGlob(file, last)) files.delete(file);
        return {};
      case 'settings':
        return { stdout: last === 'navigation_mode' ? `${settings.gestural ? 2 : 0}\n` : 'null\n' };
      case 'cmd':
        return launcherActivities(desktop);
      case 'am':
        return activityManager(args, desktop);
      default:
        return { stderr: `/system/bin/sh: ${name}: inaccessible or not found\n`, exitCode: 127 };
    }
  }

  async #screencap(args: string[]): Promise<Reply> {
    const { screencapFault, pictureMs, folded } = this.settings;
    if (screencapFault === 'hangs') return new Promise(() => {});
    if (screencapFault === 'fails') return { stderr: 'Capturing failed.\n', exitCode: 1 };

    const screen = this.#seen(args);
    const of = JSON.stringify(screen);
    if (this.#painted?.of !== of) this.#painted = { of, png: this.paint(screen) };
    const [stdout] = await Promise.all([this.#painted.png, pause(pictureMs)]);
    const warning = '[Warning] Multiple displays were found, but no display id was specified!\n';
    return { stdout, stderr: folded && !args.includes('-d') ? warning : undefined };
  }

  async #input([action, ...rest]: string[]): Promise<Reply> {
    if (this.settings.inputFault) {
      const refusal =
        'Injecting input events requires the caller to have the INJECT_EVENTS permission.';
      return { stderr: `java.lang.SecurityException: ${refusal}\n`, exitCode: 255 };
    }
    const { desktop, settings } = this;
    if (settings.inputMs) await pause(settings.inputMs);
    const [x = 0, y = 0, toX = x, toY = y] = rest.map((n) => Number(n) / settings.displayScale);
    if (action === 'tap' || action === 'swipe') {
      const ms = Number(rest[4] ?? 0);
      // A phone that answers at once does not take a swipe's time either.
      if (ms && settings.commandMs) await pause(ms);
      applyStroke(desktop, [x, y], [toX, toY], ms);
    } else if (action === 'text') {
      const text = rest[0]?.replaceAll('%s', ' ') ?? '';
      this.typed += text;
      desktop.edit((value) => value + text);
    } else if (rest[0] === KEY_BACK) desktop.back();
    else {
      for (const code of rest) {
        this.typed += `{${code}}`;
        if (code === KEY_BACKSPACE) desktop.edit((value) => value.slice(0, -1));
      }
    }
    return {};
  }
}
