import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { editedJson, FUZZING, survives, survivesText } from '../../tests/support/mutations';
import { InputError } from '../core/errors';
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
