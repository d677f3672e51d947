import { BufferedReadableStream } from '@yume-chan/stream-extra';
import {
  BRIDGE_VERSION,
  BridgeReply,
  BridgeResults,
  SidekickFile,
  Versioned,
  type BridgeMethod,
  type BridgeResult,
} from '../../core/connection/sidekick';
import { firstProblem } from '../../core/schema/fields';
import { shorten } from '../../core/text';
import { readSidekickFile, type AppInstance } from '../commands/run-as';
import { unlessAborted, within } from '../transport/deadline';
import { CommandError, TimeoutError } from '../transport/errors';
import type { Services } from '../transport/services';
import { framed, readFramed } from './framing';

const SUFFIXES = ['', '-1', '-2'];
/** The app may crash if we close before its reply, so the socket outlasts a caller's patience. */
const SOCKET_MS = 30_000;

/** No message quotes the text, because the file holds the token. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError('The sidekick wrote something that is not JSON.');
  }
}

function checkVersion(value: unknown): void {
  const version = Versioned.safeParse(value).data?.bridgeProtocolVersion ?? BRIDGE_VERSION;
  if (version === BRIDGE_VERSION) return;
  throw new CommandError(
    `The sidekick speaks protocol ${shorten(version, 12)}, and this page speaks ${BRIDGE_VERSION}. Build the app with FixThis 1.5.`,
  );
}

function misshapen(error: Parameters<typeof firstProblem>[0]): CommandError {
  return new CommandError(`The sidekick wrote something unexpected (${firstProblem(error)}).`);
}

function parseFile(text: string): SidekickFile {
  const json = parseJson(text);
  checkVersion(json);
  const { data, error } = SidekickFile.safeParse(json);
  if (error) throw misshapen(error);
  return data;
}

/** The bridge to one app's sidekick. Its token stays inside this object. */
export class Sidekick {
  readonly #services: Services;
  /** What the last request went through with. */
  #file?: SidekickFile;
  #requests = 0;

  constructor(
    services: Services,
    readonly app: AppInstance,
  ) {
    this.#services = services;
  }

  async call<Method extends BridgeMethod>(
    method: Method,
    params: object = {},
  ): Promise<BridgeResult<Method>> {
    const known = this.#file;
    let reply = known && (await this.#ask(known, method, params));
    // A restarted app has a new token, and may have another socket.
    if (!reply || isUnauthorized(reply))
      reply = await this.#ask(await this.#readFile(), method, params);
    if (!reply)
      throw new CommandError(
        'The sidekick does not answer. If this build still has it, restart the app.',
      );
    if (!reply.ok) {
      const { code, message } = reply.error;
      const said = shorten(`${code}: ${message}`.replaceAll(this.#file?.token || '\0', '…'), 160);
      throw new CommandError(`The sidekick refused (${said}).`);
    }
    checkVersion(reply.result);
    const { data, error } = BridgeResults[method].safeParse(reply.result);
    if (error) throw misshapen(error);
    return data as BridgeResult<Method>;
  }

  async #readFile(): Promise<SidekickFile> {
    this.#file = undefined;
    const text = await readSidekickFile(this.#services.shell, this.app);
    if (!text) throw new CommandError('This build has no sidekick.');
    return (this.#file = parseFile(text));
  }

  /** Nothing if no socket replies. */
  async #ask(file: SidekickFile, method: string, params: object): Promise<BridgeReply | undefined> {
    const request = JSON.stringify({
      id: `req_${++this.#requests}`,
      token: file.token,
      method,
      params,
    });
    for (const suffix of SUFFIXES) {
      const text = await this.#exchange(file.socketName + suffix, request);
      if (text === undefined) continue;
      const { data, error } = BridgeReply.safeParse(parseJson(text));
      if (error) throw misshapen(error);
      return data;
    }
    return undefined;
  }

  /** Nothing if the socket is not there, or closes before its reply. */
  async #exchange(name: string, request: string): Promise<string | undefined> {
    const { closed } = this.#services;
    const socket = await this.#services.socket(name).catch(() => closed.throwIfAborted());
    if (!socket) return undefined;
    // A failed write shows as a missing reply.
    socket.writable
      .getWriter()
      .write(framed(request))
      .catch(() => {});
    const reading = readFramed(new BufferedReadableStream(socket.readable));
    const reply = within(this.#services.stretched(SOCKET_MS), 'The sidekick', reading).finally(
      () => void Promise.resolve(socket.close()).catch(() => {}),
    );
    try {
      return await unlessAborted(reply, closed);
    } catch (error) {
      closed.throwIfAborted();
      if (error instanceof CommandError || error instanceof TimeoutError) throw error;
      return undefined;
    }
  }
}

function isUnauthorized(reply: BridgeReply): boolean {
  return !reply.ok && reply.error.code === 'UNAUTHORIZED';
}
