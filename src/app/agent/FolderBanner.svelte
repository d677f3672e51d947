<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { isPending } from '../../core/session/session';
  import { drafts } from '../annotate/drafts.svelte';
  import { phone } from '../connect/phone.svelte';
  import { attempt } from '../frame/notices.svelte';
  import { pickProject } from '../project/link';
  import { project } from '../project/project.svelte';
  import { sessions } from '../sessions/sessions.svelte';
  import { folder } from './folder.svelte';
  import InitCommand from './InitCommand.svelte';
  import { invitation } from './invitation.svelte';
  import { loan } from './loan.svelte';

  const access = $derived(folder.state?.access);
  const writes = $derived(
    Boolean(folder.standing && folder.standing !== 'foreign') || folder.sharing?.agentMayUsePhone,
  );
  const lapsed = $derived(
    access === 'none'
      ? writes || folder.standing || invitation.sessionId
      : access === 'read' && writes,
  );
  const unanswered = $derived(
    folder.standing === 'owned' &&
      folder.state &&
      !folder.state.shim &&
      sessions.current?.items.some(isPending),
  );

  invitation.read();
  $effect(() => {
    const { sessionId } = invitation;
    if (sessionId && access && access !== 'none' && !drafts.unfinished)
      untrack(() => attempt(() => invitation.follow(sessionId)));
  });
  $effect(() => folder.follow());
  $effect(() => {
    if (phone.connected) loan.out = false;
  });

  async function allow(): Promise<void> {
    if (await folder.allow()) await project.refresh();
  }
</script>

<svelte:window onhashchange={() => invitation.read()} />

<section aria-label="Project folder" aria-live="polite">
  {#if lapsed}
    <div class="row banner warning">
      <p class="grow">
        The browser needs your permission for “{project.name}” again. Until then your work is kept
        here, and the agent does not get it.
      </p>
      <button onclick={() => attempt(allow)}>Allow</button>
    </div>
  {:else if loan.out}
    <div class="row banner">
      <p class="grow">
        The agent has the phone, to install its build. The page takes it back when the agent next
        needs it, or when you verify.
      </p>
      <button onclick={() => attempt(() => loan.end())}>Take it back</button>
    </div>
  {:else if invitation.sessionId && (!folder.sharing || invitation.elsewhere)}
    <div class="row banner">
      <p class="grow">
        An agent opened this page{invitation.elsewhere
          ? ` from another project than “${project.name}”`
          : ''}. Link its project’s folder to work with it.
      </p>
      <button onclick={() => attempt(() => pickProject('readwrite'))}>Link its folder</button>
      <button class="icon" aria-label="Dismiss" onclick={() => invitation.end()}><X /></button>
    </div>
  {:else if folder.standing === 'foreign'}
    <div class="row banner">
      <p class="grow">
        You are reading this session. Another browser, FixThis or an agent’s import writes it.
      </p>
      <button onclick={() => attempt(() => folder.takeOver(sessions.current?.sessionId ?? ''))}>
        Take over
      </button>
    </div>
  {:else if folder.state?.problem}
    <div class="row banner warning">
      <p class="grow">
        “{project.name}” cannot be written: {folder.state.problem} Your work is kept here, and the page
        keeps trying.
      </p>
    </div>
  {:else if unanswered}
    <div class="row banner">
      <p class="grow">
        No agent has connected yet. Run this in “{project.name}”, then ask your agent to work
        through the FixThis feedback.
      </p>
      <InitCommand />
    </div>
  {/if}
</section>

<style>
  .warning {
    background: var(--warn-ground);
    color: var(--warn);
  }

  p {
    min-width: 300px;
    overflow-wrap: anywhere;
  }

  button:not(.icon) {
    color: var(--ink);
  }
</style>
