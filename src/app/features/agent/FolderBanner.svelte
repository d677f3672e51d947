<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { Id } from '../../../core/schema/fields';
  import { isPending } from '../../../core/session/session';
  import { readFragment, removeFromFragment } from '../../browser/fragment';
  import { useApp } from '../../state/app';
  import { pickProject } from '../../state/link-project';
  import IconButton from '../../ui/IconButton.svelte';
  import LinkButton from '../../ui/LinkButton.svelte';
  import InitCommand, { noAgentYet } from './InitCommand.svelte';

  const app = useApp();
  const { drafts, folder, phone, project, sessions, sharing, attempt } = app;

  const sessionId = $derived(sessions.current?.sessionId ?? '');
  const ownership = $derived(sharing.ownershipOf(sessionId));
  const access = $derived(folder.state?.access);
  const writes = $derived((ownership && ownership !== 'foreign') || folder.agentMayUsePhone);
  const unanswered = $derived(
    ownership === 'owned' &&
      folder.state &&
      !folder.state.shim &&
      sessions.current?.items.some(isPending),
  );

  /** The session that the address from `fixthis_open_feedback_console` names, until it is open. */
  let invitedId = $state<string>();
  /** The linked folder does not have it. */
  let elsewhere = $state(false);
  const lapsed = $derived(
    access === 'none' ? writes || ownership || invitedId : access === 'read' && writes,
  );

  function readInvitation(): void {
    invitedId = Id.safeParse(readFragment('session')).data;
    elsewhere = false;
  }

  function endInvitation(): void {
    removeFromFragment('session');
    invitedId = undefined;
  }

  async function follow(id: string): Promise<void> {
    const { openFromFolder } = await import('../../../workflows/page/open');
    if (await openFromFolder(app, id)) endInvitation();
    else elsewhere = true;
  }

  readInvitation();
  $effect(() => {
    const id = invitedId;
    if (id && access && access !== 'none' && !drafts.unfinished)
      untrack(() => attempt(() => follow(id)));
  });

  const packageName = $derived(sessions.current?.packageName ?? phone.link.frontPackage);
  let otherApp = $state<string>();
  $effect(() => {
    void project.revision;
    let current = true;
    void project.otherApp(packageName ?? '').then((warning) => current && (otherApp = warning));
    return () => (current = false);
  });

  async function allow(): Promise<void> {
    if (await folder.allow()) await project.refresh();
  }
</script>

<svelte:window onhashchange={readInvitation} />

<section aria-label="Project folder" aria-live="polite">
  {#if lapsed}
    <div class="row banner warning">
      <p class="grow">
        The browser needs your permission for “{project.name}” again. Until then your work is kept
        here, and the agent does not get it.
      </p>
      <button onclick={() => attempt(allow)}>Allow</button>
    </div>
  {:else if phone.lent}
    <div class="row banner">
      <p class="grow">
        The agent has the phone, to install its build. The page takes it back when the agent next
        needs it, or when you verify.
      </p>
      <button onclick={() => attempt(() => phone.takeBack())}>Take it back</button>
    </div>
  {:else if invitedId && (!sharing.agreed || elsewhere)}
    <div class="row banner">
      <p class="grow">
        An agent opened this page{elsewhere ? ` from another project than “${project.name}”` : ''}.
        Link its project’s folder to work with it.
      </p>
      <button onclick={() => attempt(() => pickProject(app, 'readwrite'))}>Link its folder</button>
      <IconButton icon={X} label="Dismiss" onclick={endInvitation} />
    </div>
  {:else if ownership === 'foreign'}
    <div class="row banner">
      <p class="grow">
        You are reading this session. Another browser, FixThis or an agent’s import writes it.
      </p>
      <button onclick={() => attempt(() => folder.takeOver(sessionId))}> Take over </button>
    </div>
  {:else if folder.state?.problem}
    <div class="row banner warning">
      <p class="grow">
        “{project.name}” cannot be written: {folder.state.problem} Your work is kept here, and the page
        keeps trying.
      </p>
    </div>
  {:else if otherApp}
    <div class="row banner warning">
      <p class="grow">{otherApp} Its source lines are only guesses.</p>
      <LinkButton label="Choose another folder" />
    </div>
  {:else if unanswered}
    <div class="row banner">
      <p class="grow">{noAgentYet(project.name)}</p>
      <InitCommand />
    </div>
  {/if}
</section>

<style>
  p {
    min-width: 240px;
  }

  button:not(.icon) {
    color: var(--ink);
  }
</style>
