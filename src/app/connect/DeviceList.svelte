<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import { attempt } from '../frame/notices.svelte';
  import { phone } from './phone.svelte';

  const TROUBLES: Record<string, string> = { offline: 'offline', unauthorized: 'not allowed yet' };
</script>

<ul class="stack" aria-label="Phones">
  {#each phone.link.devices as { label, serial, state, relayed, selected }, index (index)}
    {#if !selected}
      <li>
        <button onclick={() => attempt(() => phone.worker.choose(index))}>
          <Smartphone /><span class="clip">{label}</span>
          <span class="muted clip grow">{serial === label ? '' : serial}</span>
          {#if relayed && TROUBLES[state]}<span class="muted small">{TROUBLES[state]}</span>{/if}
          <span class="tag">{relayed ? 'adb' : 'USB'}</span>
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    gap: 6px;
  }

  button {
    width: 100%;
    min-height: 38px;
    text-align: left;
  }

  .muted {
    font-weight: 400;
  }
</style>
