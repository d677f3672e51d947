import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { editedJson, FUZZING, survives, survivesText } from '../../../tests/support/mutations';
import { InputError } from '../errors';
import { CLIENTS } from './client-config';

const LAUNCH = { command: 'node', args: ['shim.js', 'mcp'] };
const SERVERS = '{"mcpServers": {"other": {"args": ["a"]}, "fixthis-web": {"env": {"A": "1"}}}}';
const TOML = `model = "a" # mine

[mcp_servers.fixthis-web]
command = "old"
# why
args = [
  "a",
]
env = { A = "1" }

# The next one
[mcp_servers.other]
command = 'b'
`;

it('keeps the flags that were added to its entry by hand', () => {
  const args = ['old.js', 'mcp', '--package', 'a.b', '--adb', '--port=1'];
  const expected = [...LAUNCH.args, '--package', 'a.b', '--port=1'];
  const json = CLIENTS.claude.edit(
    JSON.stringify({ mcpServers: { 'fixthis-web': { args } } }),
    LAUNCH,
  );
  expect(parseJson(json).mcpServers['fixthis-web'].args).toEqual(expected);
  const toml = CLIENTS.codex.edit(
    `[ mcp_servers."fixthis-web" ]\nargs = ${JSON.stringify(args)}\n`,
    LAUNCH,
  );
  expect(parseToml(toml).mcp_servers['fixthis-web'].args).toEqual(expected);
});

it('passes Codex the Android variables, and keeps its own settings', () => {
  const own =
    'env_vars = ["MINE"]\ntool_timeout_sec = 90\ntools.fixthis_act.approval_mode = "approve"';
  const toml = CLIENTS.codex.edit(`[mcp_servers.fixthis-web]\n${own}\n`, LAUNCH);
  expect(parseToml(toml).mcp_servers['fixthis-web']).toMatchObject({
    env_vars: expect.arrayContaining(['MINE', 'ANDROID_HOME']),
    tool_timeout_sec: 90,
    tools: { fixthis_act: { approval_mode: 'approve' } },
  });
  expect(CLIENTS.codex.edit(toml, LAUNCH)).toBe(toml);
});

describe('a mutated configuration gains the server or is refused', FUZZING, () => {
  function editJson(text) {
    const edited = parseJson(CLIENTS.claude.edit(text, LAUNCH));
    expect(edited.mcpServers['fixthis-web']).toMatchObject(LAUNCH);
  }

  it('JSON', async () => {
    await survivesText([SERVERS, `// mine\r\n{\r\n\t"a": [1, /* b */ {}],\r\n}`], editJson, [
      InputError,
    ]);
    await survives(editedJson(SERVERS), editJson, [InputError]);
  });

  it('TOML', () =>
    survivesText(
      [TOML],
      (text) => {
        const edited = parseToml(CLIENTS.codex.edit(text, LAUNCH));
        expect(edited.mcp_servers['fixthis-web']).toMatchObject(LAUNCH);
      },
      [InputError],
    ));
});
