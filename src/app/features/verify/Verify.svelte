<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { present } from '../../../core/lists';
  import { refoundElements } from '../../../core/marks/marked-target';
  import { picturesOf } from '../../../core/picture/attached';
  import { markedOf, type Marked } from '../../../core/schema/mark';
  import type { Rect } from '../../../core/schema/node';
  import { describeDisplay } from '../../../core/display/settings';
  import type { Screen } from '../../../core/schema/screen';
  import { UNKNOWN_PACKAGE } from '../../../core/schema/session';
  import { canvasSize } from '../../../core/screen/screen';
  import { mixesDemo } from '../../../core/session/demo';
  import { awaitsVerdict } from '../../../core/session/rounds';
  import { findItem, findScreen } from '../../../core/session/session';
  import { verificationOnRecord } from '../../../core/session/verdicts';
  import { useApp } from '../../state/app';
  import ConnectionCard from '../../ui/ConnectionCard.svelte';
  import OpenButton from '../../ui/OpenButton.svelte';
  import MockUpOverlay from '../../ui/item/MockUpOverlay.svelte';
  import FindingList from './FindingList.svelte';
  import Headline from './Headline.svelte';
  import Pair from './Pair.svelte';

  const { mockUp, phone, recorder, replaying, router, sessions, verifying, attempt } = useApp();

  // One that was left on while annotating would pass for the new build.
  mockUp.hide();

  let slides = $state(false);

  const session = $derived(sessions.current);
  const step = $derived(verifying.step);
  const sessionId = $derived(session?.sessionId ?? '');
  const items = $derived(
    step.is === 'compared' ? present(step.itemIds.map((id) => findItem(session, id))) : [],
  );
  const item = $derived(
    items.find(({ itemId }) => itemId === router.itemId) ?? items.find(awaitsVerdict) ?? items[0],
  );
  const verification = $derived(item && verificationOnRecord(item));
  const doubt = $derived(step.is === 'elsewhere' ? step.doubt : undefined);
  const original = $derived(
    findScreen(session, item?.screenId ?? doubt?.screenId ?? verifying.screenId),
  );
  const later = $derived(findScreen(session, verification?.screenId));
  const refound = $derived(
    item &&
      verification && { marks: refoundElements(item, verification), wholeScreen: item.wholeScreen },
  );
  const after = $derived(
    step.is === 'elsewhere'
      ? { label: 'Now', sessionId, ...step.capture }
      : later && sideOf('After', later, verification?.boundsInWindow, refound),
  );
  const packageName = $derived(
    original?.app?.packageName ?? session?.packageName ?? UNKNOWN_PACKAGE,
  );
  const wrongPhone = $derived(phone.connected && session && mixesDemo(session, phone.link));
  const canCapture = $derived(phone.status.canCapture && !wrongPhone);
  const idle = $derived(step.is !== 'capturing' && !sessions.locked && !replaying.progress);
  const toured = $derived(step.is === 'compared' && step.unreached !== undefined);
  const offersRoute = $derived(
    original?.route !== undefined && phone.connected && !wrongPhone && step.is !== 'compared',
  );

  function sideOf(name: string, screen: Screen, box?: Rect, marked?: Marked) {
    const conditions = describeDisplay(screen);
    const label = conditions ? `${name}, ${conditions}` : name;
    return { label, sessionId, screen, marks: box && [{ box, selected: true, ...marked }] };
  }

  function capture(act?: () => Promise<void>): void {
    attempt(() => verifying.withPhone(original?.screenId, act));
  }

  $effect(() => {
    router.comparedId = item?.itemId;
    return () => (router.comparedId = undefined);
  });

  $effect(() => {
    if (!original) router.go('overview');
  });
</script>

{#snippet overlay()}
  {#if item && later}
    <MockUpOverlay
      {sessionId}
      pictures={picturesOf(item)}
      size={canvasSize(later)}
      target={item.wholeScreen ? undefined : verification?.boundsInWindow}
    />
  {/if}
{/snippet}

<div class="verify">
  <div class="toolbar-and-picture">
    <div class="row toolbar">
      <button class="quiet" onclick={() => router.go('overview')}>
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
        before={sideOf('Before', original, item?.target.boundsInWindow, item && markedOf(item))}
        after={after && { ...after, children: overlay }}
        slides={slides && later !== undefined}
      />
    {/if}
  </div>

  <section class="stack side" aria-label="Verification" aria-busy={step.is === 'capturing'}>
    <div aria-live="polite"><Headline {original} {items} /></div>

    {#if !sessions.locked && !toured}
      <div class="row actions">
        {#if offersRoute && original}
          <button
            class="primary"
            title="Restarts the app if need be, and taps through this screen’s steps"
            disabled={!idle}
            onclick={() => attempt(() => verifying.byRoute(original.screenId))}
          >
            Go there and compare
          </button>
        {/if}
        {#if canCapture}
          <button
            class={{ primary: step.is !== 'compared' && !offersRoute }}
            disabled={!idle}
            onclick={() => capture()}
          >
            {step.is === 'waiting' ? 'Capture' : 'Capture again'}
          </button>
          {#if packageName !== UNKNOWN_PACKAGE && step.is !== 'compared' && !offersRoute}
            <button disabled={!idle} onclick={() => capture(() => recorder.launch(packageName))}>
              Launch app
            </button>
          {/if}
        {/if}
        {#if step.is === 'elsewhere' && original}
          {const shown = $derived(step.capture)}
          <button onclick={() => attempt(() => verifying.confirm(original.screenId, shown))}>
            Compare anyway
          </button>
        {/if}
        <OpenButton kind="capture" />
      </div>
      {#if phone.simulated && session?.simulated && phone.demoBuild === 2}
        <p class="row wrap small muted">
          The demo phone has the second build.
          <button
            class="chip"
            disabled={!idle}
            onclick={() => attempt(() => phone.installDemoBuild(1))}
          >
            Install the first
          </button>
        </p>
      {:else if phone.simulated && session?.simulated}
        <div class="stack demo">
          <p class="small">
            The demo phone has the first build. There is a second, with changes such as an agent
            would make.
          </p>
          <div>
            <button disabled={!idle} onclick={() => capture(() => phone.installDemoBuild(2))}>
              Install it and compare
            </button>
          </div>
        </div>
      {:else if !canCapture && step.is === 'waiting'}
        <div class="card connection stack">
          {#if session?.simulated}
            <p class="muted">This review was made on the demo phone.</p>
            <button onclick={() => attempt(() => phone.tryDemo())}>Start the demo phone</button>
          {:else if wrongPhone}
            <p class="muted">This review is of a real app, and the demo phone is connected.</p>
            <button onclick={() => attempt(() => phone.release())}>Release the demo phone</button>
          {:else}<ConnectionCard />{/if}
        </div>
      {/if}
    {/if}

    {#if session}<FindingList {session} {items} selected={item} />{/if}
  </section>
</div>

<style>
  .verify {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) min(390px, 50%);
    height: 100%;
  }

  .toolbar {
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 2px;
    padding: 8px 12px 0 8px;
  }

  .side {
    padding: 16px 14px;
    border-left: 1px solid var(--line);
    background: var(--panel);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  @media (width < 640px) and (height >= 600px) {
    .verify {
      grid-template: minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr);
    }

    .side {
      border-top: 1px solid var(--line);
      border-left: none;
    }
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
</style>
