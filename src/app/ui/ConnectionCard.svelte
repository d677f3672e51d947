<script lang="ts">
  import Crosshair from '@lucide/svelte/icons/crosshair';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { PrimaryAction } from '../../core/schema/connection';
  import { useApp } from '../state/app';
  import DeviceList from './DeviceList.svelte';

  /** Without `onannotate`, the card only helps to get the phone back. */
  const { onannotate }: { onannotate?: () => void } = $props();
  const { phone, recorder, attempt } = useApp();

  const status = $derived(phone.status);

  const ACTIONS: Partial<Record<PrimaryAction, [label: string, run: () => Promise<void>]>> = {
    START: ['Connect phone', () => phone.request()],
    RECONNECT: ['Reconnect', () => phone.reconnect()],
    TRY_AGAIN: ['Try again', () => phone.reconnect()],
    OPEN_APP: ['Open app', () => recorder.launch(status.packageName)],
  };
  const action = $derived(status.primaryAction && ACTIONS[status.primaryAction]);
</script>

<section class="stack" aria-label="Connection" data-state={status.state}>
  <div aria-live="polite">
    <h2 class="row heading">
      {#if status.state === 'STARTING'}
        <LoaderCircle class="spin" />
      {:else if status.state !== 'WELCOME'}
        <span class={['dot', status.state === 'READY' ? 'on' : 'attention']}></span>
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
  {#if status.canCapture && onannotate}
    <button class={{ primary: !action }} onclick={onannotate}>
      <Crosshair />Annotate
    </button>
  {/if}
  {#if status.details?.rawError}
    <p class="muted small">Details: {status.details.rawError}</p>
  {/if}
</section>

<style>
  button {
    min-height: 38px;
  }
</style>
