<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { EvidencePolicy } from '../../core/schema/runtime-evidence';
  import { modal } from '../frame/modal';
  import { attempt } from '../frame/notices.svelte';
  import LinkButton from '../project/LinkButton.svelte';
  import { project } from '../project/project.svelte';
  import { whenText } from '../sessions/labels';
  import { sessions } from '../sessions/sessions.svelte';
  import { folder } from './folder.svelte';
  import InitCommand from './InitCommand.svelte';
  import { agentOnPhone } from './requests.svelte';

  const POLICIES: Record<EvidencePolicy, [name: string, meaning: string]> = {
    auto_on_handoff: [
      'Auto',
      '“Done” attaches the app’s recent log, its memory and its frame times.',
    ],
    manual: ['Manual', 'It is collected only when you or the agent ask for it.'],
    off: ['Off', 'Nothing is collected, not even for the agent.'],
  };

  let open = $state(false);
  let now = $state(Date.now());
  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), 2000);
    return () => clearInterval(timer);
  });

  const shim = $derived(folder.state?.shim);
  const session = $derived(sessions.current);
  const activity = $derived.by(() => {
    if (agentOnPhone.busy) return 'using the phone';
    if (session?.items.some(({ status }) => status === 'in_progress')) return 'working';
    return (shim?.waitingUntilEpochMillis ?? 0) > now ? 'waiting' : undefined;
  });

  async function allowPhone(box: HTMLInputElement): Promise<void> {
    await folder.letAgentUsePhone(box.checked);
    box.checked = folder.sharing?.agentMayUsePhone ?? false;
  }

  function setPolicy(policy: EvidencePolicy): void {
    attempt(() => sessions.change(() => [{ type: 'web.setPolicy', payload: { policy } }]));
  }
</script>

<button class="quiet" aria-label="Agent" onclick={() => (open = true)}>
  <span class={['dot', { active: activity }]}></span>Agent
  {#if activity}<span class="muted activity">{activity}</span>{/if}
</button>

{#if open}
  <dialog {@attach modal} aria-labelledby="agent-title" onclose={() => (open = false)}>
    <div class="stack">
      <div class="row">
        <h2 id="agent-title" class="grow">Agent</h2>
        <button class="icon" aria-label="Hide agent" onclick={() => (open = false)}><X /></button>
      </div>

      {#if !folder.sharing}
        <p class="muted">
          An agent on this computer gets your requests through the project’s folder, and its answers
          show here.
          {#if project.name}This browser can only read “{project.name}”, so use “Export bundle”.{/if}
        </p>
        {#if !project.name}<div><LinkButton label="Link project" mode="readwrite" /></div>{/if}
      {:else if shim}
        <p class="muted">
          An agent was last in <code>{shim.projectRoot}</code> on {whenText(
            shim.seenAtEpochMillis,
          )}.
        </p>
      {:else}
        <p class="muted">
          No agent has connected yet. Run this in “{project.name}”, then ask your agent to work
          through the FixThis feedback.
        </p>
        <InitCommand />
        <p class="muted small">
          Add <code>--client</code> and <code>claude</code>, <code>cursor</code>, <code>codex</code>
          or <code>vscode</code> to choose the agent.
        </p>
      {/if}

      <label class="setting">
        <span>
          Let the agent use the phone
          <span class="muted small">
            It can then see the screen, tap, swipe and read the app’s log while this page is open.
          </span>
        </span>
        <input
          type="checkbox"
          role="switch"
          aria-label="Let the agent use the phone"
          disabled={!folder.sharing}
          checked={folder.sharing?.agentMayUsePhone ?? false}
          onchange={({ currentTarget }) => attempt(() => allowPhone(currentTarget))}
        />
      </label>

      {#if session}
        <label class="setting">
          <span>
            Runtime evidence in this session
            <span class="muted small">{POLICIES[session.runtimeEvidencePolicy][1]}</span>
          </span>
          <select
            aria-label="Runtime evidence"
            disabled={sessions.locked}
            value={session.runtimeEvidencePolicy}
            onchange={({ currentTarget }) => setPolicy(currentTarget.value as EvidencePolicy)}
          >
            {#each Object.entries(POLICIES) as [policy, [name]] (policy)}<option value={policy}>
                {name}
              </option>{/each}
          </select>
        </label>
      {/if}
    </div>
  </dialog>
{/if}

<style>
  dialog {
    width: 520px;
    overflow-wrap: anywhere;
  }

  .dot {
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--edge);
  }

  .active {
    background: #2da160;
  }

  .activity {
    margin-left: -3px;
    font-weight: 400;
  }

  .setting {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 24px;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }

  .setting .small {
    display: block;
  }

  select {
    padding: 0 6px;
  }

  input {
    flex: none;
    width: 38px;
    min-height: 22px;
    margin: 0;
    border: none;
    border-radius: 11px;
    background: radial-gradient(circle, #fff 8px, #0000 9px) left / 22px no-repeat var(--edge);
    appearance: none;
    cursor: pointer;
  }

  input:checked {
    background-color: #2da160;
    background-position: right;
  }

  input:disabled {
    opacity: 0.45;
    cursor: default;
  }

  input:focus-visible {
    outline-offset: 2px;
  }
</style>
