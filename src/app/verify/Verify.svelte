<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { UNKNOWN_PACKAGE } from '../../core/schema/session';
  import { awaitsVerdict } from '../../core/session/rounds';
  import OpenButton from '../capture/OpenButton.svelte';
  import ConnectionCard from '../connect/ConnectionCard.svelte';
  import { phone } from '../connect/phone.svelte';
  import { attempt } from '../frame/notices.svelte';
  import { route } from '../frame/route.svelte';
  import { focus } from '../overview/focus.svelte';
  import { sessions } from '../sessions/sessions.svelte';
  import Findings from './Findings.svelte';
  import Pair from './Pair.svelte';
  import { verifying } from './verifying.svelte';

  let slides = $state(false);
  let installed = $state(false);

  const session = $derived(sessions.current);
  const stage = $derived(verifying.stage);
  const screenOf = (id?: string) => session?.screens.find(({ screenId }) => screenId === id);
  const items = $derived(
    session?.items.filter(
      ({ itemId }) => stage.is === 'compared' && stage.itemIds.includes(itemId),
    ) ?? [],
  );
  const item = $derived(
    items.find(({ itemId }) => itemId === focus.itemId) ?? items.find(awaitsVerdict) ?? items[0],
  );
  const verification = $derived(item?.verifications?.at(-1));
  const original = $derived(screenOf(item?.screenId ?? verifying.screenId));
  const meant = $derived(screenOf(verifying.screenId));
  const later = $derived(screenOf(verification?.screenId));
  const after = $derived(
    stage.is === 'elsewhere'
      ? { label: 'Now', ...stage.capture }
      : later && { label: 'After', screen: later, box: verification?.boundsInWindow },
  );
  const packageName = $derived(
    original?.app?.packageName ?? session?.packageName ?? UNKNOWN_PACKAGE,
  );
  const idle = $derived(stage.is !== 'capturing' && !sessions.locked);

  function capture(first?: () => Promise<void>): void {
    verifying.screenId = original?.screenId;
    attempt(() => verifying.withPhone(first));
  }

  async function installSecondBuild(): Promise<void> {
    await phone.worker.installDemoBuild(2);
    installed = true;
  }

  $effect(() => {
    if (!original) route.page = 'overview';
  });
</script>

<div class="verify">
  <div class="centre">
    <div class="row toolbar">
      <button class="quiet" onclick={() => (route.page = 'overview')}>
        <ArrowLeft />All requests
      </button>
      {#if later}
        <div class="segments" role="group" aria-label="Comparison">
          <button class="quiet" aria-pressed={!slides} onclick={() => (slides = false)}>
            Side by side
          </button>
          <button class="quiet" aria-pressed={slides} onclick={() => (slides = true)}>
            Slider
          </button>
        </div>
      {/if}
    </div>
    {#if original}
      <Pair
        before={{ label: 'Before', screen: original, box: item?.target.boundsInWindow }}
        {after}
        slides={slides && later !== undefined}
      />
    {/if}
  </div>

  <section class="stack side" aria-label="Verification" aria-busy={stage.is === 'capturing'}>
    <div aria-live="polite">
      {#if stage.is === 'capturing'}
        <h2 class="row"><LoaderCircle class="spin" />Comparing…</h2>
      {:else if stage.is === 'elsewhere'}
        <h2>This is a different screen</h2>
        <p class="muted">
          Nothing was matched. Go to “{original?.displayName}”{original?.activityName
            ? ` (${original.activityName})`
            : ''}, as it is on the left, and capture again.
        </p>
      {:else if stage.is === 'waiting'}
        <h2>Show “{original?.displayName}” as it is now</h2>
        <p class="muted">
          Capture the phone, or open a screenshot of the new build, with its dump if you have one.
        </p>
      {:else}
        <h2>“{original?.displayName}”, before and after</h2>
        {#if meant && !items.some(({ screenId }) => screenId === meant.screenId)}
          <p class="muted">The capture shows this screen, and not “{meant.displayName}”.</p>
        {/if}
      {/if}
    </div>

    {#if !sessions.locked}
      <div class="row actions">
        {#if phone.status.canCapture}
          <button
            class={{ primary: stage.is !== 'compared' }}
            disabled={!idle}
            onclick={() => capture()}
          >
            {stage.is === 'waiting' ? 'Capture' : 'Capture again'}
          </button>
          {#if packageName !== UNKNOWN_PACKAGE && stage.is !== 'compared'}
            <button
              disabled={!idle}
              onclick={() => capture(() => phone.worker.launch(packageName))}
            >
              Launch app
            </button>
          {/if}
        {/if}
        <OpenButton kind="capture" />
      </div>
      {#if phone.simulated && session?.simulated && !installed}
        <div class="stack demo">
          <p class="small">
            The demo app has a second build, with changes such as an agent would make.
          </p>
          <div>
            <button disabled={!idle} onclick={() => capture(installSecondBuild)}>
              Install it and compare
            </button>
          </div>
        </div>
      {:else if !phone.status.canCapture && stage.is === 'waiting'}
        <div class="card connection">
          {#if session?.simulated}
            <button onclick={() => attempt(() => phone.tryDemo())}>Start the demo phone</button>
          {:else}<ConnectionCard offersAnnotate={false} />{/if}
        </div>
      {/if}
    {/if}

    <ol class="stack">
      {#each items as each (each.itemId)}
        {const latest = $derived(each.verifications?.at(-1))}
        {#if latest}<Findings
            item={each}
            verification={latest}
            selected={each === item}
            onselect={() => (focus.itemId = each.itemId)}
          />{/if}
      {/each}
    </ol>
  </section>
</div>

<style>
  .verify {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 390px;
    height: 100%;
  }

  .centre {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  .toolbar {
    justify-content: space-between;
    padding: 8px 12px 0 8px;
  }

  .side {
    padding: 16px 14px;
    border-left: 1px solid var(--line);
    background: var(--panel);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  h2 {
    margin-bottom: 4px;
    font-size: 16px;
  }

  .actions {
    flex-wrap: wrap;
    gap: 6px;
  }

  .demo {
    gap: 8px;
    padding: 10px 12px;
    border-radius: 10px;
    background: var(--sunken);
  }

  .connection {
    padding: 16px;
  }

  ol {
    gap: 8px;
  }
</style>
