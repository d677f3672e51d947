<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import type { Snippet } from 'svelte';
  import { requestText } from '../../../core/marks/request-text';
  import { bySequence, findScreen } from '../../../core/session/session';
  import { annotatePhone } from '../../../workflows/page/annotate';
  import { useApp } from '../../state/app';
  import ConnectionCard from '../../ui/ConnectionCard.svelte';
  import DeviceList from '../../ui/DeviceList.svelte';
  import PhoneCheckButton from '../../ui/PhoneCheckButton.svelte';
  import AppPicker from './AppPicker.svelte';
  import Recording from './Recording.svelte';

  const { children }: { children: Snippet } = $props();
  const app = useApp();
  const { phone, router, sessions, attempt } = app;

  const RECENT = 8;
  const recent = $derived(sessions.current?.items.toSorted(bySequence).slice(-RECENT) ?? []);
</script>

<div class="part"><ConnectionCard onannotate={() => attempt(() => annotatePhone(app))} /></div>

<div class="part stack">
  <div class="row wrap">
    <Smartphone />
    <span class="clip">{phone.status.selectedDevice?.label}</span>
    {#if phone.simulated}<span class="tag">Simulated</span>{/if}
    {#if phone.link.relayed}<span class="tag" title="Reached through adb">adb</span>{/if}
    <button class="quiet release" onclick={() => attempt(() => phone.release())}>
      Release phone
    </button>
  </div>
  <AppPicker />
  {#if phone.link.sidekick}
    <p class="muted small">This app’s sidekick is connected, and gives its Compose elements.</p>
  {/if}
  {#if phone.preview.noVideo && !phone.simulated && !phone.link.locked}
    <p class="muted small">The preview is made of screenshots. {phone.preview.noVideo}</p>
  {/if}
  <div class="row check"><PhoneCheckButton quiet /></div>
</div>

<div class="part">{@render children()}</div>

<div class="part"><Recording /></div>

{#if phone.link.devices.length > 1}
  <div class="part stack tight">
    <h2 class="light muted small">Other phones</h2>
    <DeviceList />
  </div>
{/if}

{#if recent.length > 0}
  <div class="part">
    <h2 class="light muted small">Latest requests</h2>
    <ul>
      {#each recent as item (item.itemId)}
        <li>
          <button class="quiet" onclick={() => router.go('overview', item.itemId)}>
            <span class="number">{item.sequenceNumber}</span>
            <span class="clip">
              {requestText(item, findScreen(sessions.current, item.screenId))}
            </span>
          </button>
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .part {
    padding: 16px;
  }

  .part + .part {
    border-top: 1px solid var(--line);
  }

  .check {
    margin: -6px 0 -8px -12px;
  }

  /* In a small window "Annotate" must stay in view. */
  @media (width < 640px) or (height < 500px) {
    .part {
      padding: 10px 12px;
    }
  }

  .release {
    margin: 0 -8px 0 auto;
    padding: 0 8px;
    color: var(--muted);
  }

  ul {
    margin: 6px -6px 0;
  }

  li button {
    justify-content: start;
    width: 100%;
    padding: 0 6px;
    font-weight: 400;
  }
</style>
