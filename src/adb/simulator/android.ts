import { pause } from '../transport/deadline';
import { Desktop } from './desktop';
import { dumpXml } from './dump-xml';
import { COVER_DISPLAY, dumpsys } from './dumpsys';
import type { Reply } from './reply';
import { runtimeReply, userIn } from './runtime';
import type { Settings } from './settings';
import { sidekickFile } from './sidekick';
import { DP, type Widget } from './widget';
import { appBox, displayBox, focusedWidget, wholeScreen } from './windows';

export type Painter = (screen: Widget) => Promise<Uint8Array>;

/** Gives H.264 of what `screen` returns, until `ended`. */
export type Recorder = (
  screen: () => Widget,
  args: string[],
  ended: AbortSignal,
) => AsyncIterable<Reply>;

const TREE_FAULTS = {
  'never-idle': 'ERROR: could not get idle state.\n',
  'null-root': 'ERROR: null root node returned by UiTestAutomationBridge.\n',
  killed: 'Killed \n',
};

/** Splits a line into commands and words. It knows `;`, single quotes and backslashes. */
function parseLine(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of line.matchAll(/;|(?:'[^']*'|\\.|[^\s;'\\])+/g)) {
    if (token === ';') commands.push([]);
    else commands.at(-1)?.push(token.replace(/'([^']*)'|\\(.)/g, '$1$2'));
  }
  return commands;
}

/** The commands of a simulated phone. */
export class SimulatedAndroid {
  readonly desktop = new Desktop(() => this.settings.build);
  readonly files = new Map<string, string>();
  /** What `input` has typed, with each key code in braces. */
  typed = '';
  /** The methods that the sidekick was asked for. */
  readonly bridged: string[] = [];
  /** Without one the phone has no `screenrecord`. */
  record?: Recorder;
  #painted?: { of: string; png: Promise<Uint8Array> };
  #dumping = false;

  constructor(
    readonly settings: Settings,
    readonly paint: Painter,
  ) {}

  async *run(line: string, ended: AbortSignal): AsyncGenerator<Reply> {
    for (const [name = '', ...args] of parseLine(line)) {
      if (name === 'screenrecord' && this.record)
        yield* this.record(() => this.#seen(args), args, ended);
      else yield await this.#command(name, args);
    }
  }

  /** What a screenshot or a recording shows. */
  #seen(args: string[]): Widget {
    const { folded, secure, locked } = this.settings;
    const black = secure || locked || (folded && !args.includes(COVER_DISPLAY));
    return black
      ? { box: displayBox(this.settings), fill: '#000' }
      : wholeScreen(this.desktop, this.settings);
  }

  #command(name: string, args: string[]): Reply | Promise<Reply> {
    const { desktop, settings, files } = this;
    const last = args.at(-1) ?? '';
    const runtime = runtimeReply([name, ...args], desktop, settings);
    if (runtime) return pause(name === 'dumpsys' ? settings.evidenceMs : 0).then(() => runtime);
    switch (name) {
      case 'getprop':
        return { stdout: last === 'ro.build.version.sdk' ? `${settings.sdk}\n` : '\n' };
      case 'dumpsys':
        return { stdout: dumpsys(args, desktop, settings) };
      case 'screencap':
        return this.#screencap(args);
      case 'uiautomator':
        return this.#dump(last);
      case 'input':
        return this.#input(args);
      case 'cat':
        if (files.has(last)) return { stdout: files.get(last) };
        return { stderr: `cat: ${last}: No such file or directory\n`, exitCode: 1 };
      case 'run-as':
        return sidekickFile(args[0] ?? '', userIn(args), settings);
      case 'rm':
        files.delete(last);
        return {};
      case 'cmd':
        return {
          stdout: desktop.launchable
            .map(
              (app, index) => `  Activity #${index}:\n    priority=0\n    ${app}/.MainActivity\n`,
            )
            .join(''),
        };
      case 'am':
        if (userIn(args) !== settings.userId) return { stderr: 'Error type 3\n', exitCode: 1 };
        desktop.front = last.split('/')[0] ?? desktop.front;
        return { stdout: `Starting: Intent { cmp=${last} }\n` };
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

  async #dump(file: string): Promise<Reply> {
    if (this.#dumping) return { stderr: TREE_FAULTS.killed, exitCode: 137 };
    this.#dumping = true;
    await pause(this.settings.treeMs);
    this.#dumping = false;

    const fault = this.settings.treeFault;
    if (fault === 'null-root-once') this.settings.treeFault = undefined;
    if (fault) return { stderr: TREE_FAULTS[fault === 'null-root-once' ? 'null-root' : fault] };
    const { desktop, settings } = this;
    const owner = settings.strayDumps ? 'com.example.launcher' : desktop.front;
    if (settings.strayDumps) settings.strayDumps--;
    this.files.set(file, dumpXml(focusedWidget(desktop, settings), owner, settings.displayScale));
    return { stdout: `UI hierchary dumped to: ${file}\n` };
  }

  #input([action, ...rest]: string[]): Reply {
    if (this.settings.inputFault) {
      const refusal =
        'Injecting input events requires the caller to have the INJECT_EVENTS permission.';
      return { stderr: `java.lang.SecurityException: ${refusal}\n`, exitCode: 255 };
    }
    const { settings } = this;
    const [x = 0, y = 0, , toY = 0] = rest.map((value) => Number(value) / settings.displayScale);
    if (action === 'tap') this.desktop.tap(x, y - appBox(settings)[1] * DP);
    if (action === 'swipe') this.desktop.swipe(y, toY);
    if (action === 'text') this.typed += rest[0]?.replaceAll('%s', ' ');
    if (action === 'keyevent' && rest[0] === '4') this.desktop.back();
    else if (action === 'keyevent') this.typed += rest.map((code) => `{${code}}`).join('');
    return {};
  }
}
