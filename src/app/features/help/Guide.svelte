<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { writtenPins } from '../../../core/draft/workspace';
  import { pastedPrompt } from '../../../core/handoff/handoffs';
  import { saveDraft } from '../../../workflows/page/save';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';

  const app = useApp();
  const { drafts, phone, questions, sessions, sharing, verifying, attempt } = app;

  const SEEN = 'fixthis-web.guide-seen';
  const steps = $derived([
    'Press “Annotate”',
    'Click something, and write what should change',
    sharing.agreed ? 'Press “Send to agent”' : 'Press “Export bundle”',
  ]);

  let seen = $state(localStorage.getItem(SEEN) !== null);
  const session = $derived(sessions.current?.simulated ? sessions.current : undefined);
  const reached = $derived.by(() => {
    if (session?.items.some((item) => item.lastHandedOffAtEpochMillis)) return 3;
    if (session?.items.length || (drafts.open && writtenPins(drafts.open).length > 0)) return 2;
    return drafts.open ? 1 : 0;
  });

  const verified = $derived(session?.items.some((item) => item.verifications?.length));

  function end(): void {
    localStorage.setItem(SEEN, 'yes');
    seen = true;
  }

  function showPrompt(): void {
    const message =
      'It gets this text with the pictures. With a project linked, “Send to agent” delivers both at once, and the agent answers you here.';
    void questions.showText('What the agent gets', message, session && pastedPrompt(session));
  }

  async function tryVerify(): Promise<void> {
    if (!(await saveDraft(app, 'close'))) return;
    end();
    await verifying.start();
  }
</script>

{#if phone.simulated && !seen && !verified}
  <section class="row banner" aria-label="First steps" aria-live="polite">
    {#if reached < steps.length}
      <ol class="row grow">
        {#each steps as step, index (step)}
          <li
            class={['row', { muted: index !== reached }]}
            aria-current={index === reached ? 'step' : undefined}
          >
            <span class="mark">
              {#if index < reached}<Check />{:else}{index + 1}{/if}
            </span>{step}
          </li>
        {/each}
      </ol>
    {:else}
      <p class="grow">
        That is a handoff. Once an agent has made the change, “Verify” shows you before and after.
      </p>
      <button onclick={showPrompt}>See the prompt</button>
      <button onclick={() => attempt(tryVerify)}>Try Verify</button>
    {/if}
    <IconButton icon={X} label="Hide first steps" onclick={end} />
  </section>
{/if}

<style>
  ol {
    justify-content: center;
    gap: 26px;
  }

  p {
    min-width: 150px;
  }

  @media (width < 800px) {
    li:not([aria-current]) {
      display: none;
    }

    .banner {
      min-height: 0;
      padding: 2px 6px 2px 10px;
    }
  }

  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
    border-radius: 50%;
    background: var(--sunken);
    font-size: 12px;
  }

  [aria-current] {
    font-weight: 500;
  }

  [aria-current] .mark {
    background: var(--ink);
    color: var(--panel);
  }
</style>
