import {
  applyEdits,
  modify,
  parse as parseJson,
  printParseErrorCode,
  type ParseError,
} from 'jsonc-parser';
import { parse as parseToml, stringify, TomlDate } from 'smol-toml';
import { InputError, messageOf } from '../errors';
import { distinct } from '../lists';

/** Upstream's server is often set up as `fixthis`, and stays. */
const SERVER_NAME = 'fixthis-web';

const LONG_LINE = 10_000;

export interface Launch {
  command: string;
  args: string[];
}

export interface Client {
  title: string;
  file: string;
  /** Files and folders which show that a project uses this client. */
  markers: string[];
  /** The file's text with the server in it, and all else as it was. */
  edit(text: string, launch: Launch): string;
  /** How the file's text starts the server. Nothing if it has no entry for it. */
  entryIn(text: string): Launch | undefined;
  nextStep: string;
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `init` has no flags for these, so an entry that has them got them by hand. */
const ADDED_BY_HAND = /^--(package|port|bundle)(=|$)/;

function withHandAddedFlags({ command, args }: Launch, entry: unknown): Launch {
  const old =
    isTable(entry) && Array.isArray(entry.args)
      ? entry.args.map((arg) => (typeof arg === 'string' ? arg : ''))
      : [];
  const kept = old.flatMap((arg, at) =>
    ADDED_BY_HAND.test(arg) ? old.slice(at, at + (arg.includes('=') ? 1 : 2)) : [],
  );
  return { command, args: [...args, ...kept] };
}

function readJson(text: string): unknown {
  const errors: ParseError[] = [];
  let config: unknown;
  try {
    config = parseJson(text, errors, { allowTrailingComma: true });
  } catch {
    throw new InputError('Its JSON nests too deeply.');
  }
  const [error] = errors;
  if (!error) return config;
  throw new InputError(
    `It is not valid JSON (${printParseErrorCode(error.error)} in line ${text.slice(0, error.offset).split('\n').length}).`,
  );
}

function launchIn(config: unknown, key: string): Launch | undefined {
  const servers = isTable(config) && config[key];
  const entry = isTable(servers) && servers[SERVER_NAME];
  if (!isTable(entry)) return undefined;
  const args: unknown[] = Array.isArray(entry.args) ? entry.args : [];
  return { command: String(entry.command), args: args.map(String) };
}

/** @param fields what the client wants beside the command */
function jsonFormat(
  key: string,
  fields: object = { type: 'stdio' },
): Pick<Client, 'edit' | 'entryIn'> {
  return {
    edit: jsonEditor(key, fields),
    entryIn: (text) => launchIn(readJson(text.trim() || '{}'), key),
  };
}

function jsonEditor(key: string, fields: object): Client['edit'] {
  return (original, launch) => {
    let text = original.trim() ? original : '{}\n';
    const config = readJson(text);
    const { [key]: servers = {} } = isTable(config) ? config : { [key]: null };
    if (!isTable(servers) || (SERVER_NAME in servers && !isTable(servers[SERVER_NAME])))
      throw new InputError(`Its "${key}" is not an object of servers.`);
    const indent = /^[ \t]{1,8}/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = {
      insertSpaces: !indent.includes('\t'),
      tabSize: indent.length,
      eol: text.includes('\r\n') ? '\r\n' : '\n',
    };
    // Formatting takes a time that grows with the square of a line's length.
    const options = text.split('\n').some(({ length }) => length > LONG_LINE)
      ? {}
      : { formattingOptions };
    // One field at a time, so that an `env` added by hand survives.
    for (const [field, value] of Object.entries({
      ...fields,
      ...withHandAddedFlags(launch, servers[SERVER_NAME]),
    })) {
      text = applyEdits(text, modify(text, [key, SERVER_NAME, field], value, options));
    }
    return text;
  };
}

/** Our table, up to the comments that lead the next one. */
const OWN_TABLE = new RegExp(
  String.raw`^[ \t]*\[ ?mcp_servers\.["']?${SERVER_NAME}["']? ?\].*(?:(?:\r?\n[ \t]*(?:#.*)?)*?\r?\n[ \t]*[^\s[#].*)*`,
  'm',
);

/** Codex gives a server no other variables than these and a few of its own. */
const CODEX_ENV_VARS = [
  'ANDROID_HOME',
  'ANDROID_SDK_ROOT',
  'ANDROID_ADB_SERVER_PORT',
  'LOCALAPPDATA',
  'XDG_CACHE_HOME',
];

/** What Codex needs beside the command. A setting that the entry has already stays as it is. */
function codexSettings(entry: unknown): Record<string, unknown> {
  const own = isTable(entry) ? entry : {};
  const passed: unknown[] = Array.isArray(own.env_vars) ? own.env_vars : [];
  return {
    env_vars: distinct([...passed, ...CODEX_ENV_VARS]),
    // Going to a screen can take longer than Codex's own minute.
    tool_timeout_sec: own.tool_timeout_sec ?? 600,
  };
}

/** A value on one line. The library would give each table a heading of its own. */
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[ ${value.map(inlineToml).join(', ')} ]`;
  if (!isTable(value) || value instanceof TomlDate)
    return stringify({ value }).trim().slice('value = '.length);
  return `{ ${tomlFields(value).join(', ')} }`;
}

function tomlFields(table: Record<string, unknown>): string[] {
  return Object.entries(table).map(
    ([name, value]) => `${/^[\w-]+$/.test(name) ? name : inlineToml(name)} = ${inlineToml(value)}`,
  );
}

/** A parser would drop the comments, so only our own table is written anew. */
function editToml(text: string, launch: Launch): string {
  const read = (toml: string): unknown => {
    try {
      const { mcp_servers: servers } = parseToml(toml);
      return isTable(servers) ? servers[SERVER_NAME] : undefined;
    } catch (error) {
      throw new InputError(`Its TOML cannot take the server (${messageOf(error).split('\n')[0]}).`);
    }
  };
  const old = read(text);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const own = OWN_TABLE.exec(text)?.[0];
  const kept = old && own ? read(own) : undefined;
  const fields = tomlFields({
    ...(isTable(kept) && kept),
    ...withHandAddedFlags(launch, kept),
    ...codexSettings(old),
  });
  const table = [`[mcp_servers.${SERVER_NAME}]`, ...fields].join(eol);
  const edited = own
    ? text.replace(own, () => table)
    : [text.trimEnd(), table + eol].filter(Boolean).join(eol + eol);
  read(edited);
  return edited;
}

export const CLIENTS = {
  claude: {
    title: 'Claude Code',
    file: '.mcp.json',
    markers: ['.mcp.json', '.claude', 'CLAUDE.md'],
    ...jsonFormat('mcpServers'),
    nextStep: 'Start Claude Code here and approve the server.',
  },
  cursor: {
    title: 'Cursor',
    file: '.cursor/mcp.json',
    markers: ['.cursor'],
    ...jsonFormat('mcpServers'),
    nextStep: "Turn the server on in Cursor's MCP settings.",
  },
  codex: {
    title: 'Codex',
    file: '.codex/config.toml',
    markers: ['.codex'],
    edit: editToml,
    entryIn: (text) => launchIn(parseToml(text), 'mcp_servers'),
    nextStep:
      'Start Codex here. It reads this file only in a project that you trust. It asks before fixthis_act taps the phone, and "codex exec" cancels that call. To allow it, add tools.fixthis_act.approval_mode = "approve" to the entry.',
  },
  vscode: {
    title: 'VS Code',
    file: '.vscode/mcp.json',
    markers: ['.vscode/mcp.json'],
    ...jsonFormat('servers'),
    nextStep: 'Start the server from "MCP: List Servers".',
  },
  gemini: {
    title: 'Gemini CLI',
    file: '.gemini/settings.json',
    markers: ['.gemini', 'GEMINI.md'],
    ...jsonFormat('mcpServers', {}),
    nextStep: 'Start Gemini CLI here and trust the folder. /mcp shows the server.',
  },
} satisfies Record<string, Client>;
