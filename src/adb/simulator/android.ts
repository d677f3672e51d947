import { pause } from '../deadline';
import { Desktop } from './desktop';
import { dumpXml } from './dump-xml';
import { COVER_DISPLAY, dumpsys } from './dumpsys';
import type { Reply } from './reply';
import { runtimeReply } from './runtime';
import type { Settings } from './settings';
import { SCREEN, type Widget } from './widget';

export type Painter = (screen: Widget) => Promise<Uint8Array>;

const BLACK: Widget = { box: SCREEN, fill: '#000' };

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
  #painted?: { of: string; png: Promise<Uint8Array> };
  #dumping = false;

  constructor(
    readonly settings: Settings,
    readonly paint: Painter,
  ) {}

  async *run(line: string): AsyncGenerator<Reply> {
    for (const [name = '', ...args] of parseLine(line)) yield await this.#command(name, args);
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
        desktop.front = last.split('/')[0] ?? desktop.front;
        return { stdout: `Starting: Intent { cmp=${last} }\n` };
      default:
        return { stderr: `/system/bin/sh: ${name}: inaccessible or not found\n`, exitCode: 127 };
    }
  }

  async #screencap(args: string[]): Promise<Reply> {
    const { screencapFault, pictureMs, folded, secure, locked } = this.settings;
    if (screencapFault === 'hangs') return new Promise(() => {});
    if (screencapFault === 'fails') return { stderr: 'Capturing failed.\n', exitCode: 1 };

    const wrongDisplay = folded && !args.includes(COVER_DISPLAY);
    const screen = secure || locked || wrongDisplay ? BLACK : this.desktop.screen();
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
    this.files.set(file, dumpXml(this.desktop.screen(), this.desktop.front));
    return { stdout: `UI hierchary dumped to: ${file}\n` };
  }

  #input([action, ...rest]: string[]): Reply {
    if (this.settings.inputFault) {
      const refusal =
        'Injecting input events requires the caller to have the INJECT_EVENTS permission.';
      return { stderr: `java.lang.SecurityException: ${refusal}\n`, exitCode: 255 };
    }
    const [x = 0, y = 0, , toY = 0] = rest.map(Number);
    if (action === 'tap') this.desktop.tap(x, y);
    if (action === 'swipe') this.desktop.swipe(y, toY);
    if (action === 'keyevent' && x === 4) this.desktop.back();
    return {};
  }
}
