<script lang="ts">
  import Crosshair from '@lucide/svelte/icons/crosshair';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { PrimaryAction } from '../../core/schema/connection';
  import { annotate } from '../capture/freeze.svelte';
  import { attempt } from '../frame/notices.svelte';
  import DeviceList from './DeviceList.svelte';
  import { phone } from './phone.svelte';

  /** Beside a draft that waits for recovery, the card only helps to get the phone back. */
  const { offersAnnotate = true }: { offersAnnotate?: boolean } = $props();

  const status = $derived(phone.status);

  const ACTIONS: Partial<Record<PrimaryAction, [label: string, run: () => Promise<void>]>> = {
    START: ['Connect phone', () => phone.request()],
    RECONNECT: ['Reconnect', () => phone.reconnect()],
    TRY_AGAIN: ['Try again', () => phone.reconnect()],
    OPEN_APP: ['Open app', () => phone.worker.launch(status.packageName)],
  };
  const action = $derived(status.primaryAction && ACTIONS[status.primaryAction]);
</script>

<section class="stack" aria-label="Connection" data-state={status.state}>
  <div aria-live="polite">
    <h2 class="row">
      {#if status.state === 'STARTING'}
        <LoaderCircle class="spin" />
      {:else if status.state !== 'WELCOME'}
        <span class={['dot', status.state === 'READY' && 'ready']}></span>
      {/if}
      {status.headline}
    </h2>
    <p class="muted">{status.message}</p>
  </div>

  {#if status.primaryAction === 'CHOOSE_DEVICE'}
    <DeviceList />
  {:else if action}
    <button class="primary" onclick={() => attempt(action[1])}>{action[0]}</button>
  {/if}
  {#if status.canCapture && offersAnnotate}
    <button class={{ primary: !action }} onclick={() => attempt(annotate)}>
      <Crosshair />Annotate
    </button>
  {/if}
  {#if status.details?.rawError}
    <p class="muted small">Details: {status.details.rawError}</p>
  {/if}
</section>

<style>
  h2 {
    margin-bottom: 4px;
    font-size: 16px;
  }

  p {
    overflow-wrap: anywhere;
  }

  button {
    min-height: 38px;
  }

  .dot {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: #e0a020;
  }

  .ready {
    background: #2da160;
  }
</style>
