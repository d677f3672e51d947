<script lang="ts">
  import type { EvidencePolicy } from '../../../core/schema/runtime-evidence';
  import { whenText } from '../../browser/dates';
  import { useApp } from '../../state/app';
  import Dialog from '../../ui/Dialog.svelte';
  import LinkButton from '../../ui/LinkButton.svelte';
  import InitCommand, { noAgentYet } from './InitCommand.svelte';

  const { folder, project, sessions, sharing, attempt } = useApp();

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
    if (folder.agentBusy) return 'using the phone';
    if (
      session &&
      folder.shares(session.sessionId) &&
      session.items.some(
        (item) => item.status === 'in_progress' && !folder.agentIsGone(session.sessionId, item),
      )
    )
      return 'working';
    return (shim?.waitingUntilEpochMillis ?? 0) > now ? 'waiting' : undefined;
  });

  async function allowPhone(box: HTMLInputElement): Promise<void> {
    await folder.letAgentUsePhone(box.checked);
    box.checked = folder.agentMayUsePhone;
  }

  function setPolicy(policy: EvidencePolicy): void {
    attempt(
      () => session && sessions.apply(session, { type: 'web.setPolicy', payload: { policy } }),
    );
  }
</script>

<button class="quiet" aria-label="Agent" onclick={() => (open = true)}>
  <span class={['dot', { on: activity }]}></span>Agent
  {#if activity}<span class="muted activity">{activity}</span>{/if}
</button>

{#if open}
  <Dialog title="Agent" hide="Hide agent" width="520px" onclose={() => (open = false)}>
    {#if !sharing.agreed}
      <p class="muted">
        An agent on this computer gets your requests through the project’s folder, and its answers
        show here.
        {#if project.name}This browser can only read “{project.name}”, so use “Export bundle”.{/if}
      </p>
      {#if !project.name}<div><LinkButton label="Link project" mode="readwrite" /></div>{/if}
    {:else if shim}
      <p class="muted">
        An agent was last in <code>{shim.projectRoot}</code> on {whenText(shim.seenAtEpochMillis)}.
      </p>
    {:else}
      <p class="muted">{noAgentYet(project.name)}</p>
      <InitCommand />
      <p class="muted small">
        Add <code>--client</code> and <code>claude</code>, <code>cursor</code>, <code>codex</code>,
        <code>vscode</code> or <code>gemini</code> to choose the agent.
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
        disabled={!sharing.agreed}
        checked={folder.agentMayUsePhone}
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
  </Dialog>
{/if}

<style>
  .activity {
    margin-left: -3px;
    font-weight: 400;
  }

  @media (width < 640px) {
    .activity {
      font-size: 12px;
    }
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
</style>
