import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { writeFolder } from '../../src/core/files/write-folder';
import { NodeTree } from '../../src/shim/disk/node-tree';
import { serverProcess } from '../../src/shim/disk/server-process';
import { waitForItem } from '../../src/workflows/agent/items';
import { Project } from '../../src/workflows/agent/project';
import { NOTES, Review } from '../support/fixtures';
import { letAgentUsePhone, linkFolder, withProfile as test } from '../support/folder';
import { NOTES_PROJECT, writeProject } from '../support/projects';
import { AT, expect } from '../support/reviewer';
import { BIN } from '../support/shim';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

// eslint-disable-next-line no-empty-pattern
test('the shim answers initialize soon after Node starts', async ({}, info) => {
  const options = {
    cwd: info.outputPath(),
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
  };
  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'b', version: '1' },
  };
  const [bare, shim] = [[], []];
  for (let run = 0; run < 15; run++) {
    bare.push(await timed(() => once(spawn(process.execPath, ['-e', '0'], options), 'exit')));
    let child;
    shim.push(
      await timed(() => {
        child = spawn(process.execPath, [BIN, 'mcp'], options);
        child.stdin.write(
          `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`,
        );
        return once(child.stdout, 'data');
      }),
    );
    child.stdin.end();
    await once(child, 'exit');
  }
  console.log(`initialize: ${(median(shim) / median(bare)).toFixed(2)} times node -e 0 (target 6)`);
});

test('page and agent hear each other soon', async ({ page, reviewer, agentFor }, info) => {
  await linkFolder(reviewer, writeProject(info.outputPath('project'), NOTES_PROJECT));
  await letAgentUsePhone(reviewer);
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger');
  const agent = await agentFor();
  await reviewer.handOff('Send to agent');
  const { itemId } = await agent.call('next_feedback');
  await reviewer.press('Overview');
  const delays = [];
  for (let n = 0; n < 15; n++) {
    await agent.call('reply_feedback', { itemId, message: `Step ${n}.` });
    delays.push(
      await timed(() =>
        page.waitForFunction((text) => document.body.innerText.includes(text), `Step ${n}.`),
      ),
    );
  }
  await page.close();
  const silence = await timed(() => expect(agent.call('status')).rejects.toThrow());
  console.log(
    `a reply shows after ${(Math.max(...delays) / 2000).toFixed(2)} of the 2 s promised, at worst`,
  );
  console.log(`a closed page is reported after ${(silence / 3000).toFixed(2)} of the 3 s promised`);
});

// eslint-disable-next-line no-empty-pattern
test('a wait for feedback costs no more beside closed sessions', async ({}, info) => {
  async function processorTimeBeside(closed) {
    const root = info.outputPath(`closed-${closed}`);
    mkdirSync(root, { recursive: true });
    const project = new Project({
      tree: new NodeTree(root),
      clock: { now: Date.now, uptime: () => performance.now(), pause },
      process: serverProcess(),
      newId: () => crypto.randomUUID(),
      protectEvidence: async () => {},
    });
    for (let n = 0; n <= closed; n++) {
      const review = new Review(`review-${n}`).write([NOTES.save, 'Bigger']);
      if (n < closed) review.send().change('web.close');
      await writeFolder(project.ports.tree, review.contents, { owner: 'a-browser' });
    }
    const call = { project, signal: new AbortController().signal };
    await waitForItem(call, { waitSeconds: 3 }, () => {});
    const start = process.cpuUsage();
    await waitForItem(call, { waitSeconds: 10 }, () => {});
    const { user, system } = process.cpuUsage(start);
    return user + system;
  }
  test.setTimeout(120_000);
  const none = await processorTimeBeside(0);
  const many = await processorTimeBeside(200);
  console.log(
    `waiting beside 200 closed sessions: ${(many / none).toFixed(2)} times the processor time beside none (${(many / 1e5).toFixed(1)}% of a core)`,
  );
});
